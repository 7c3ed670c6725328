import { join } from 'node:path';
import pLimit from 'p-limit';
import { mergeEdit } from '../../../services/memory/merge-edit.ts';
import { memoryFiles } from '../../../services/memory/memory-files.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { fileMethods } from '../../../protocol/window/files.ts';
import type { Jarvis } from '../assemble.ts';
import { HOUSEKEEPING } from '../../../store/journal.ts';
import { Problem, unlessMissing } from '../../../lib/errors.ts';
import { resolveLinks } from '../../../lib/files/links.ts';
import { readTextFile, type TextFile } from '../../../lib/files/text-file.ts';
import { formatCount } from '../../../lib/text/text.ts';
import { INLINED_FILES } from '../../../settings/workspace-files.ts';

const SETTINGS = 'config.yaml';
/** The window stores a draft and the text that it started from, and has room for about twice this much. */
const MAX_CHARACTERS = 2_000_000;

/** The editor's text box knows only `\n` line endings. */
const plain = (file: TextFile | undefined): string => file?.text.replaceAll('\r\n', '\n') ?? '';

/** Serves the editor, which can open only the workspace's own files and the settings. */
export function fileHandlers({
  places,
  settings,
  changes,
}: Pick<Jarvis, 'places' | 'settings' | 'changes'>): WindowHandlers<keyof typeof fileMethods> {
  const oneAtATime = pLimit(1);
  const files = (): string[] => [
    ...new Set([
      'MEMORY.md',
      ...INLINED_FILES,
      ...[...memoryFiles(places.workspace).keys()].sort().reverse(),
    ]),
  ];
  const open = async (name: string): Promise<{ path: string; file: TextFile | undefined }> => {
    if (name !== SETTINGS && !files().includes(name))
      throw new Problem(`${name} is not in the workspace.`);
    const { path } = await resolveLinks(
      name === SETTINGS ? places.settings : join(places.workspace, name),
    );
    return { path, file: await readTextFile(path).catch(unlessMissing) };
  };
  return {
    files,
    readFile: async ({ name }) => plain((await open(name)).file),
    saveFile: ({ name, text, was }) =>
      oneAtATime(async () => {
        if (text.length > MAX_CHARACTERS)
          throw new Problem(
            `A file can have at most ${formatCount(MAX_CHARACTERS)} characters here.`,
          );
        const { path, file } = await open(name);
        const current = plain(file);
        const { text: merged, contested } = mergeEdit({ was, edited: text, current });
        const saved = { type: 'saved', wasMerged: current !== was, contested } as const;
        if (name !== SETTINGS) {
          const ended = file?.text.includes('\r\n') ? merged.replaceAll('\n', '\r\n') : merged;
          await changes.write(HOUSEKEEPING, path, file?.encode(ended) ?? ended);
          return saved;
        }
        try {
          await settings.replace(merged);
          return { ...saved, contested: [] };
        } catch (error) {
          if (current === was || !(error instanceof Problem)) throw error;
          return { type: 'invalid', text: merged, was: current, problem: error.message } as const;
        }
      }),
  };
}
