import { access, constants } from 'node:fs/promises';
import { basename } from 'node:path';
import { z } from 'zod';
import {
  composeDocument,
  contentVersion,
  defineTool,
  diffOf,
  readTextFile,
  failAfterReading,
  formatSize,
  HIDDEN_KEY,
  isMarkupName,
  knownVersions,
  maskSecrets,
  onDisk,
  versionOfBytes,
  type Action,
  type Effect,
  type Output,
  type SkillContext,
  type Tool,
} from '../../src/skills/api.ts';
import { Path, statsOf, versionOf } from './entries.ts';
import { officeFormatOf, outlineOf, refuseToEdit } from './office-files.ts';
import { replaceOnce } from './passage.ts';

const MAX_CONTENT = 1_000_000;
/** The earlier content is copied for undo. */
const MAX_REPLACED_BYTES = 100_000_000;
const CARD_LINES = 40;

const MASKED = `${HIDDEN_KEY} only stands for a real key, and must not be saved in its place. Leave that line out of a new file, and use edit_file on the other lines of an old one.`;

const changedSinceRead = (path: string): Error =>
  new Error(
    `Not saved: ${path} has changed since you last read it. Read it again${isMarkupName(path) ? ' with source set' : ''}, and keep what has changed.`,
  );

const LOSSES = {
  docx: 'all its text, layout and pictures',
  xlsx: 'every sheet, with its formulas, layout and pictures',
};

const Content = z.string().max(MAX_CONTENT);

export const writeFile = (context: SkillContext): Tool =>
  defineTool({
    name: 'write_file',
    inRoutines: 'editing',
    capability: 'write',
    description:
      'Create a file, or replace all of one. Missing folders are made. A .docx is made from Markdown, and an .xlsx from Markdown tables, where a heading starts a sheet.',
    input: z.object({
      path: Path,
      content: Content,
      formulas: z
        .boolean()
        .optional()
        .describe('In an .xlsx, cells that start with = are formulas'),
    }),
    permission: 'writes_local',
    timeoutMs: 45_000,
    trusted: true,
    async prepare({ path: given, content, formulas = false }, history) {
      const path = await context.paths.resolve(given);
      const version = await versionIfReadable(path);
      const known = knownVersions(history).get(path);
      if (version && known && version !== known) throw changedSinceRead(context.paths.show(path));
      const format = officeFormatOf(path, content);
      if (format) {
        return change(context, path, 'write', {
          version,
          before: undefined,
          after: content,
          bytes: (signal) => composeDocument({ format, content, formulas }, signal),
          replaced:
            version === undefined
              ? undefined
              : { loss: LOSSES[format], outline: await outlineOf(path, context.redact) },
          losesLayout: version !== undefined && context.fileHistory.authorOf(path) === 'user',
        });
      }
      const file = await readTextFile(path).catch(() => undefined);
      const after = withLineEndsOf(file?.text ?? '', content);
      // All of the text is new, so an older encoding that can't hold it may give way to UTF-8.
      const bytes = await Promise.try(() => file?.encode(after)).catch(() => undefined);
      // A new file gets the very name that was asked for, and the model is told of one that looks the same.
      const twin = await context.paths.find(given).catch(() => path);
      return change(context, path, 'write', {
        version,
        before: file?.text,
        after,
        bytes: bytes ?? Buffer.from(after),
        note: twin === path ? '' : ' A file or folder whose name looks the same was there already.',
      });
    },
  });

export const editFile = (context: SkillContext): Tool =>
  defineTool({
    name: 'edit_file',
    inRoutines: 'editing',
    capability: 'write',
    description: 'Replace one passage of a text file. The old passage must occur exactly once.',
    input: z.object({ path: Path, old: Content.min(1), new: Content }),
    permission: 'writes_local',
    timeoutMs: 15_000,
    trusted: true,
    // That a passage is not found tells something of what the file holds.
    private: true,
    async prepare(input) {
      const path = await context.paths.find(input.path);
      refuseToEdit(path);
      let texts: Texts;
      let old: string;
      try {
        const version = await contentVersion(path);
        const { text: before, encode } = await readTextFile(path);
        const replaced = replaceOnce(before, input.old, input.new);
        texts = { version, before, after: replaced.text, bytes: encode(replaced.text) };
        old = replaced.old;
      } catch (error) {
        return failAfterReading(`Edit ${context.paths.show(path)}`, path, error as Error);
      }
      const action = await change(context, path, 'edit', texts);
      // The passage is what the user approves, so one edit in a batch doesn't void the approval of the next.
      const effects: Effect[] = [
        { kind: 'write', path, version: null },
        { kind: 'read', path },
      ];
      return { ...action, essence: diffOf(old, input.new), effects };
    },
  });

interface Texts {
  /** Identifies the content that `before` was read from. */
  version: string | undefined;
  /** It is absent for a file that is new or isn't text. */
  before: string | undefined;
  after: string;
  /** A document is only composed once the write has been allowed. */
  bytes: Uint8Array | ((signal: AbortSignal) => Promise<{ bytes: Uint8Array; notes: string[] }>);
  /** Describes the document that is there now, none of which is kept. */
  replaced?: { loss: string; outline: string };
  /** It replaces a document of the user's, whose layout and pictures can't be kept. */
  losesLayout?: boolean;
  /** This is added to the result. */
  note?: string;
}

async function change(
  { paths, changes, redact }: SkillContext,
  path: string,
  by: 'write' | 'edit',
  { version, before, after, bytes: given, replaced, losesLayout = false, note = '' }: Texts,
): Promise<Action> {
  const stats = await statsOf(path);
  if (stats && !stats.isFile()) throw new Error(`${path} exists and is not a regular file.`);
  if (stats && stats.size > MAX_REPLACED_BYTES) {
    throw new Error(`${path} is ${formatSize(stats.size)}, too large to replace. Delete it first.`);
  }
  const losesKey = await losesSecret(before ?? '', after, redact);
  const [had, has] = [(before ?? '').split(HIDDEN_KEY).length, after.split(HIDDEN_KEY).length];
  if (has > had || (losesKey && has > 1)) throw new Error(MASKED);
  const diff = [diffOf(replaced?.outline ?? '', ''), diffOf(before ?? '', after)]
    .filter(Boolean)
    .join('\n');
  // Without the earlier text, the diff alone would look as if lines were only added.
  const losesAll = before === undefined && stats !== undefined && stats.size > 0;
  const loss = `, and lose everything that is in it now${replaced ? `: ${replaced.loss}` : ''}`;
  const replacesUsersFile = stats && !(await paths.rules()).inWorkspace(path);
  const readOnly = stats !== undefined && (await isReadOnly(path, stats.mode));
  const verb = by === 'edit' ? 'Edit' : stats ? 'Replace' : 'Create';
  return {
    summary: `${verb} ${paths.show(path)}${readOnly ? ', which is read-only' : ''}${losesKey ? ', and change a line that holds a key or password' : ''}${losesAll ? loss : ''}`,
    detail: diff,
    // Trust in a folder covers the edits that are marked so, and these three must always ask.
    undoable: !readOnly && !losesKey && !losesLayout,
    permission:
      replacesUsersFile || readOnly || losesKey || losesLayout ? 'destructive' : undefined,
    effects: [{ kind: 'write', path, version: versionOf(stats) }],
    async run({ turn, signal }): Promise<Output> {
      const { bytes, notes } =
        typeof given === 'function' ? await given(signal) : { bytes: given, notes: [] };
      // A dialog may have stood open since the file was read.
      if ((await versionIfReadable(path)) !== version) throw changedSinceRead(paths.show(path));
      await changes.write(turn, path, bytes);
      const lines = diff.split('\n');
      const shown = lines.length > CARD_LINES ? [...lines.slice(0, CARD_LINES), '…'] : lines;
      return {
        text:
          [stats ? 'Saved. The earlier content is kept for undo.' : 'Created.', ...notes].join(
            ' ',
          ) + note,
        reply: `${stats ? 'Saved' : 'Created'} ${basename(path)}.`,
        private: false,
        files: [{ path, version: versionOfBytes(bytes), by, before: version }],
        card: { kind: 'diff', title: basename(path), diff: shown.join('\n') },
      };
    },
  };
}

function versionIfReadable(path: string): Promise<string | undefined> {
  return contentVersion(path).catch(() => undefined);
}

/** The mode counts as well, because root is allowed to write anything. */
async function isReadOnly(path: string, mode: number): Promise<boolean> {
  if ((mode & 0o222) === 0) return true;
  return access(onDisk(path), constants.W_OK).then(
    () => false,
    () => true,
  );
}

/** Tells whether a line with a real key is gone. The model never saw that key, so it can't have kept it. */
async function losesSecret(
  before: string,
  after: string,
  redact: (text: string) => string,
): Promise<boolean> {
  const kept = new Set(after.split('\n'));
  const lost = before
    .split('\n')
    .filter((line) => !kept.has(line))
    .join('\n');
  return lost.trim() !== '' && (await maskSecrets(redact(lost))) !== lost;
}

/** The model writes plain line ends whatever the file has. */
function withLineEndsOf(text: string, passage: string): string {
  const crlf = text.includes('\r\n') && !/(?<!\r)\n/.test(text);
  return crlf ? passage.replace(/\r?\n/g, '\r\n') : passage;
}
