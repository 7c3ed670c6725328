import { lstat } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import { z } from 'zod';
import {
  defineTool,
  strictInput,
  fold,
  formatSize,
  isPicture,
  onDisk,
  preparePicture,
  readDocument,
  unlessMissing,
  type Action,
  type Attachment,
  type Output,
  type Part,
  type SkillContext,
  type SkillTool,
  type StoredMessage,
} from '../../src/skills/api.ts';
import { some } from './wording.ts';

export const Id = z.string().max(1000).describe('From search_mail');
export const AttachmentName = z
  .union([z.string().max(300), z.int()])
  .describe("The attachment's name or number");

/** Planning has no signal of its own, so it gives up before its tool's time limit. */
export const planningSignal = (): AbortSignal => AbortSignal.timeout(170_000);

export async function readAttachment(
  { mail, desktop }: SkillContext,
  { id, attachment, part }: { id: string; attachment: string | number; part: Part },
  { signal, seesImages }: Parameters<Action['run']>[0],
): Promise<{ message: StoredMessage; output: Output }> {
  const { message, source } = await mail.use(signal, async (mailbox) => {
    const message = await mailbox.read(id);
    const chosen = pick(message, attachment);
    return { message, source: { name: chosen.name, bytes: await mailbox.download(id, chosen) } };
  });
  if (seesImages && isPicture(source))
    return {
      message,
      output: {
        text: `The picture ${source.name}.`,
        images: [await preparePicture(source, signal)],
      },
    };
  const { text, next, contents, notes } = await readDocument(source, {
    part,
    programs: desktop.programs,
    signal,
  });
  const remarks = [
    isPicture(source) && "This model can't see pictures, so this is only the text in it.",
    contents,
    ...notes,
    next !== undefined && `There is more. Give offset ${next} to read on.`,
  ].flatMap((remark) => (remark ? `[${remark}]` : []));
  // The remarks come first, since a long result is cut at its end.
  return { message, output: { text: [...remarks, text].join('\n') } };
}

export const saveAttachment = ({ mail, paths, changes }: SkillContext): SkillTool =>
  defineTool({
    name: 'save_attachment',
    description: "Save a mail's attachment as a file. It never replaces one.",
    input: strictInput({
      id: Id,
      attachment: AttachmentName,
      path: z.string().min(1).default('~/Downloads/').describe('A folder, or the new file'),
    }),
    permission: 'writes_local',
    timeoutMs: 180_000,
    unlisted: true,
    needs: '`mail` in the settings',
    async prepare({ id, attachment, path: given }) {
      const chosen = pick(
        await mail.use(planningSignal(), (mailbox) => mailbox.read(id)),
        attachment,
      );
      const target = await paths.resolve(given);
      const stats = await lstat(onDisk(target)).catch(unlessMissing);
      const isFolder = stats
        ? stats.isDirectory()
        : given.endsWith('/') || parse(target).ext === '';
      const path = await freePath(isFolder ? join(target, chosen.name) : target);
      return {
        summary: `Save the attachment ${chosen.name} (${formatSize(chosen.size)}) as ${paths.show(path)}`,
        undoable: true,
        effects: [{ kind: 'write', path, version: null }],
        async run({ signal, turn }): Promise<Output> {
          const bytes = await mail.use(signal, (mailbox) => mailbox.download(id, chosen));
          if (await exists(path))
            throw new Error(`Not saved: ${paths.show(path)} has appeared meanwhile.`);
          await changes.write(turn, path, bytes);
          return { text: `Saved as ${paths.show(path)}.`, reply: `Saved ${basename(path)}.` };
        },
      };
    },
  });

function pick({ attachments }: StoredMessage, wanted: string | number): Attachment {
  if (attachments.length === 0) throw new Error('That message has no attachments.');
  const name = fold(String(wanted).trim());
  const numbered = /^\d+$/.test(name) ? attachments[Number(name) - 1] : undefined;
  const exact = attachments.filter((one) => fold(one.name) === name);
  const partial = /^\d{1,2}$/.test(name)
    ? []
    : attachments.filter((one) => fold(one.name).includes(name));
  const [only, ...others] = numbered ? [numbered] : exact.length > 0 ? exact : partial;
  if (only && others.length === 0) return only;
  const all = some(
    attachments.map((one, at) => `${at + 1}: ${one.name}`),
    30,
  );
  throw new Error(
    `${only ? 'Several attachments match' : 'No attachment matches'} that. Give one of these numbers. ${all}`,
  );
}

async function exists(path: string): Promise<boolean> {
  return (await lstat(onDisk(path)).catch(unlessMissing)) !== undefined;
}

/** Numbers the name as a browser does, if it is taken. */
async function freePath(wanted: string): Promise<string> {
  const { dir, name, ext } = parse(wanted);
  let path = wanted;
  for (let number = 2; await exists(path); number++) path = join(dir, `${name} (${number})${ext}`);
  return path;
}
