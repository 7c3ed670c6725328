// Turns the files that come with a request into text and pictures for the model.
import { abortable, throwIfBug } from 'agent-harness';
import { preparePicture, readDocument, type ReadOptions } from '../lib/documents/documents.ts';
import { isPicture } from '../lib/documents/kinds.ts';
import { Exit, explain, Problem } from '../lib/errors.ts';
import { formatCount, formatSize } from '../lib/text/text.ts';
import type { NamedModel } from '../master/llm/language-models.ts';
import { ATTACHED } from '../protocol/constants.ts';
import type { AttachedFile } from '../protocol/requests.ts';

type Reading = Pick<ReadOptions, 'programs' | 'signal'>;

const CANNOT_SEE = "This model can't see pictures, so I can go only by the text in them.";

export function checkFileSize(name: string, size: number): void {
  if (size > ATTACHED.bytes)
    throw new Problem(
      `${name} is ${formatSize(size)}, and an attached file may be at most ${formatSize(ATTACHED.bytes)}.`,
      Exit.invalidFile,
    );
}

/** If the file can't be read, the error names the file and the cause. */
export async function readAttachment(
  source: { name: string; bytes: Uint8Array },
  reading: Reading,
): Promise<AttachedFile> {
  const { name, bytes } = source;
  if (bytes.length === 0) throw new Problem(`${name} is empty.`, Exit.invalidFile);
  if (!isPicture(source)) return { name, text: await textOf(source, reading) };
  return { name, text: 'It is a picture.', image: await preparePicture(source, reading.signal) };
}

/** A model that can't see gets the text in each picture instead, and the user gets a notice. */
export async function fitToModel(
  attached: AttachedFile[],
  candidate: NamedModel,
  reading: Reading,
): Promise<{ attached: AttachedFile[]; notice?: string }> {
  if (!attached.some(({ image }) => image)) return { attached };
  // The turn itself deals with a model that is down.
  const model = await abortable(candidate.open().catch(throwIfBug), reading.signal);
  if (!model || model.seesImages) return { attached };
  const problems = new Set<string>();
  const fitted: AttachedFile[] = [];
  for (const file of attached) {
    const { name, image } = file;
    if (!image) {
      fitted.push(file);
      continue;
    }
    const bytes = Buffer.from(image.data, 'base64');
    const found = await textOf({ name, bytes }, reading).catch((error: unknown) => {
      throwIfBug(error);
      problems.add(explain(error));
      return explain(error);
    });
    fitted.push({ name, text: `It is a picture, which you can't see.\n${found}` });
  }
  return { attached: fitted, notice: [CANNOT_SEE, ...problems].join(' ') };
}

async function textOf(
  source: { name: string; bytes: Uint8Array },
  reading: Reading,
): Promise<string> {
  const length = ATTACHED.characters;
  const { text, next, contents, notes } = await readDocument(source, { ...reading, length });
  const cut =
    next === undefined
      ? []
      : [
          `Only the first ${formatCount(next)} characters are here. The file has the rest.`,
          ...(contents ? [contents] : []),
        ];
  return [text, ...[...notes, ...cut].map((note) => `[${note}]`)].join('\n');
}
