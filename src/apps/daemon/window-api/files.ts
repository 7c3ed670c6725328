import { join } from 'node:path';
import { memoryFiles } from '../../../services/memory/memory-files.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { fileMethods } from '../../../protocol/window/files.ts';
import type { Jarvis } from '../assemble.ts';
import { HOUSEKEEPING } from '../../../store/journal.ts';
import { Problem, unlessMissing } from '../../../lib/errors.ts';
import { resolveLinks } from '../../../lib/files/links.ts';
import { readTextFile, type TextFile } from '../../../lib/files/text-file.ts';
import { INLINED_FILES } from '../../../settings/workspace-files.ts';

const SETTINGS = 'config.yaml';

/** The editor's text box knows only `\n` line endings. */
const plain = (file: TextFile | undefined): string => file?.text.replaceAll('\r\n', '\n') ?? '';

/** Serves the editor, which can open only the workspace's own files and the settings. */
export function fileHandlers({
  places,
  settings,
  changes,
}: Pick<Jarvis, 'places' | 'settings' | 'changes'>): WindowHandlers<keyof typeof fileMethods> {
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
    async saveFile({ name, text, was }) {
      const { path, file } = await open(name);
      if (plain(file) !== was)
        throw new Problem(
          `${name} has changed since you opened it. Copy your text, and reload it.`,
        );
      if (name === SETTINGS) return settings.replace(text);
      const ended = file?.text.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
      await changes.write(HOUSEKEEPING, path, file?.encode(ended) ?? ended);
    },
  };
}
