import type { Skill } from '../../src/skills/api.ts';
import { listFiles } from './list.ts';
import { copyFile, deleteFile, makeFolder, moveFile } from './move.ts';
import { readFile } from './read.ts';
import { searchFiles } from './search.ts';
import { editFile, writeFile } from './write.ts';

const files: Skill = (context) =>
  [
    readFile,
    listFiles,
    searchFiles,
    writeFile,
    editFile,
    moveFile,
    copyFile,
    makeFolder,
    deleteFile,
  ].map((tool) => tool(context));

export default files;
