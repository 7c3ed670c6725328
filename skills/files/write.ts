import { basename } from 'node:path';
import { z } from 'zod';
import {
  defineTool,
  diffOf,
  readTextFile,
  failAfterReading,
  formatSize,
  HIDDEN_KEY,
  maskSecrets,
  type Action,
  type Effect,
  type Output,
  type SkillContext,
  type Tool,
} from '../../src/skills/api.ts';
import { Path, statsOf, versionOf } from './entries.ts';

const MAX_CONTENT = 1_000_000;
/** The earlier content is copied for undo. */
const MAX_REPLACED_BYTES = 100_000_000;
const CARD_LINES = 40;

const MASKED = `${HIDDEN_KEY} stands for a real key, which this would destroy. Use edit_file on the other lines instead.`;

const Content = z.string().max(MAX_CONTENT);

export const writeFile = (context: SkillContext): Tool =>
  defineTool({
    name: 'write_file',
    description: 'Create a text file, or replace all of one. Missing folders are made.',
    input: z.object({ path: Path, content: Content }),
    permission: 'writes_local',
    timeoutMs: 15_000,
    trusted: true,
    async prepare({ path: given, content }) {
      const path = await context.paths.resolve(given);
      const file = await readTextFile(path).catch(() => undefined);
      const after = withLineEndsOf(file?.text ?? '', content);
      // All of the text is new, so an older encoding that can't hold it may give way to UTF-8.
      const bytes = await Promise.try(() => file?.encode(after) ?? after).catch(() => after);
      return change(context, path, 'Replace', { before: file?.text, after, bytes });
    },
  });

export const editFile = (context: SkillContext): Tool =>
  defineTool({
    name: 'edit_file',
    description: 'Replace one passage of a text file. The old passage must occur exactly once.',
    input: z.object({ path: Path, old: Content.min(1), new: Content }),
    permission: 'writes_local',
    timeoutMs: 15_000,
    trusted: true,
    // That a passage is not found tells something of what the file holds.
    private: true,
    async prepare(input) {
      const path = await context.paths.resolve(input.path);
      let texts: Texts;
      try {
        const { text: before, encode } = await readTextFile(path);
        const after = replaceOnce(before, input.old, input.new);
        texts = { before, after, bytes: encode(after) };
      } catch (error) {
        return failAfterReading(`Edit ${context.paths.show(path)}`, path, error as Error);
      }
      const action = await change(context, path, 'Edit', texts);
      // The passage is what the user approves, so one edit in a batch doesn't void the approval of the next.
      const effects: Effect[] = [
        { kind: 'write', path, version: null },
        { kind: 'read', path },
      ];
      return { ...action, detail: diffOf(input.old, input.new), effects };
    },
  });

interface Texts {
  /** Absent for a file that is new or isn't text. */
  before: string | undefined;
  after: string;
  bytes: string | Uint8Array;
}

async function change(
  { paths, changes, redact }: SkillContext,
  path: string,
  verb: string,
  { before, after, bytes }: Texts,
): Promise<Action> {
  const stats = await statsOf(path);
  if (stats && !stats.isFile()) throw new Error(`${path} exists and is not a regular file.`);
  if (stats && stats.size > MAX_REPLACED_BYTES) {
    throw new Error(`${path} is ${formatSize(stats.size)}, too large to replace. Delete it first.`);
  }
  if (await writesMask(before ?? '', after, redact)) throw new Error(MASKED);
  const diff = diffOf(before ?? '', after);
  const replacesUsersFile = stats && !(await paths.rules()).inWorkspace(path);
  return {
    summary: `${stats ? verb : 'Create'} ${paths.show(path)}`,
    detail: diff,
    undoable: true,
    permission: replacesUsersFile ? 'destructive' : undefined,
    effects: [{ kind: 'write', path, version: versionOf(stats) }],
    async run({ turn }): Promise<Output> {
      await changes.write(turn, path, bytes);
      const lines = diff.split('\n');
      const shown = lines.length > CARD_LINES ? [...lines.slice(0, CARD_LINES), '…'] : lines;
      return {
        text: stats ? 'Saved. The earlier content is kept for undo.' : 'Created.',
        private: false,
        card: { kind: 'diff', title: basename(path), diff: shown.join('\n') },
      };
    },
  };
}

/** Whether a text has gained a placeholder, or has one and has lost a line with a real key. */
async function writesMask(
  before: string,
  after: string,
  redact: (text: string) => string,
): Promise<boolean> {
  const [had, has] = [before.split(HIDDEN_KEY).length, after.split(HIDDEN_KEY).length];
  if (has === 1 || has > had) return has > had;
  const kept = new Set(after.split('\n'));
  const lost = before
    .split('\n')
    .filter((line) => !kept.has(line))
    .join('\n');
  return (await maskSecrets(redact(lost))) !== lost;
}

/** The model writes plain line ends whatever the file has. */
function withLineEndsOf(text: string, passage: string): string {
  const crlf = text.includes('\r\n') && !/(?<!\r)\n/.test(text);
  return crlf ? passage.replace(/\r?\n/g, '\r\n') : passage;
}

function replaceOnce(text: string, old: string, replacement: string): string {
  // A file may have line ends of both kinds.
  const parts = text.split(
    new RegExp(
      old
        .split(/\r?\n/)
        .map((line) => RegExp.escape(line))
        .join('\\r?\\n'),
    ),
  );
  if (parts.length === 1) throw new Error('The old passage is not in the file. Read it again.');
  if (parts.length > 2) {
    throw new Error(`The old passage occurs ${parts.length - 1} times. Give more of its context.`);
  }
  return parts.join(withLineEndsOf(text, replacement));
}
