import { basename } from 'node:path';
import { z } from 'zod';
import {
  contentVersion,
  defineTool,
  EXCERPT_LENGTH,
  explain,
  isBinaryDocumentName,
  isCsvName,
  isPicture,
  kindOf,
  maskSecrets,
  prepareViews,
  readDocument,
  readStart,
  readTextFile,
  SIGNATURE_BYTES,
  type Excerpt,
  type Kind,
  type Output,
  type ReadOptions,
  type SkillContext,
  type Tool,
} from '../../src/skills/api.ts';
import { Path } from './entries.ts';
import { locate } from './loose-name.ts';

/** These kinds are text underneath, which `edit_file` can change. */
const HAS_SOURCE: Kind[] = ['html', 'mail', 'rtf'];

/** A model may send a number where a name or a span is also allowed. */
const NumberOrText = z.preprocess(
  (given) => (typeof given === 'number' ? String(given) : (given ?? undefined)),
  z.string().max(500).optional(),
);

/** Some models send null for each input that they don't use. */
const orNull = <T>(type: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> =>
  z.preprocess((given) => given ?? undefined, type.optional()).optional();

export const readFile = ({
  paths,
  redact,
  fileHistory,
  desktop: { programs },
}: SkillContext): Tool =>
  defineTool({
    name: 'read_file',
    inRoutines: 'reading',
    capability: 'read',
    needs: 'Tesseract, for the text in scans and pictures',
    description:
      'Read a text file, PDF, office document, spreadsheet, e-book, web page, saved mail or picture. A long one comes a part at a time.',
    input: z.object({
      path: Path,
      offset: orNull(z.number().min(0)).describe('The character to start at'),
      pages: NumberOrText.optional().describe('Pages, slides or chapters, as in "2-5"'),
      sheet: NumberOrText.optional(),
      range: NumberOrText.optional().describe('Cells, as in "A100:D200"'),
      source: orNull(z.boolean()).describe('Give HTML as it is written, to edit it'),
      look: orNull(z.boolean()).describe("Give a PDF's pages as pictures"),
    }),
    permission: 'read_only',
    // The reader has its own, shorter limits. This one leaves room for the pages of a scan.
    timeoutMs: 180_000,
    async prepare({ path: given, source = false, look = false, offset = 0, ...picked }) {
      const { path, isGuess } = await locate(given, paths);
      return {
        summary: `Read ${paths.show(path)}`,
        effects: [{ kind: 'read', path }],
        async run({ signal, seesImages }): Promise<Output> {
          // The version is taken first, so that a change during the read counts as one that wasn't seen.
          const version = await contentVersion(path);
          const kind = kindOf(path, (await readStart(path, SIGNATURE_BYTES)).bytes);
          const options = { part: { ...picked, offset }, programs, signal };
          const isText =
            kind === 'text'
              ? !isBinaryDocumentName(path) &&
                !isPicture({ name: path }) &&
                !(picked.range && isCsvName(path))
              : source && HAS_SOURCE.includes(kind);
          const { text, ...seen } = isText
            ? await textOf(path, offset, redact)
            : kind === 'picture'
              ? await pictureOf(path, seesImages, options)
              : look && kind === 'pdf' && seesImages
                ? await viewsOf(path, options)
                : await documentOf(path, kind, options);
          const ignored = Object.entries(picked).filter(([, value]) => isText && value);
          const notes = ignored.map(
            ([name]) => `"${name}" doesn't apply to plain text, and was ignored.`,
          );
          if (look && kind !== 'picture' && !seen.images)
            notes.push(
              seesImages
                ? "Only a PDF's pages can be given as pictures."
                : "This model can't see pictures.",
            );
          // Whoever has seen only the words of a web page can't keep the changes in its markup.
          const isWhole =
            offset === 0 && (isText || (kind !== 'text' && !HAS_SOURCE.includes(kind)));
          return {
            ...seen,
            text: (isGuess ? `[This is ${paths.show(path)}.]\n` : '') + withNotes({ text, notes }),
            trusted: (await paths.rules()).inlined.includes(path),
            private: true,
            origin: fileHistory.authorOf(path) === 'user' ? 'document' : undefined,
            files: version ? [{ path, version, by: isWhole ? 'read' : 'glimpse' }] : undefined,
          };
        },
      };
    },
  });

async function textOf(
  path: string,
  offset: number,
  redact: SkillContext['redact'],
): Promise<Output> {
  // Keys are hidden before the text is cut into pages, since half a key has no shape.
  const text = await maskSecrets(redact((await readTextFile(path)).text));
  const end = offset + EXCERPT_LENGTH;
  const rest = `\n[${text.length - end} more characters. Go on with offset ${end}.]`;
  return { text: text.slice(offset, end).toWellFormed() + (end < text.length ? rest : '') };
}

async function documentOf(path: string, kind: Kind, options: ReadOptions): Promise<Output> {
  const excerpt = await readDocument({ path }, options);
  const { pages, sheet, range, offset } = options.part ?? {};
  const { next, contents, notes } = excerpt;
  if (kind === 'html') notes.push('This is the text of the page. Set source to get its HTML.');
  if (kind === 'pdf' && excerpt.text.includes('[Picture'))
    notes.push('Set look to see a page with its pictures.');
  if (contents && (next ?? pages ?? sheet ?? range ?? offset)) notes.push(contents);
  if (next !== undefined)
    notes.push(
      `There is more. Go on with offset ${next}${(pages ?? sheet ?? range) ? ' and the same other inputs' : ''}.`,
    );
  return { text: withNotes(excerpt) };
}

async function pictureOf(path: string, seesImages: boolean, options: ReadOptions): Promise<Output> {
  // TIFF is a scanner's format, which only Tesseract decodes.
  if (/\.tiff?$/i.test(path)) return documentOf(path, 'picture', options);
  const views = await viewsOf(path, options);
  if (seesImages) return views;
  const ocr = await readDocument({ path }, options).then(withNotes, (error: unknown) => {
    options.signal.throwIfAborted();
    return explain(error);
  });
  return {
    text: `[This model can't see pictures, so only the text in this one can be given.]\n${ocr}`,
  };
}

async function viewsOf(path: string, { part, signal }: ReadOptions): Promise<Output> {
  const { images, note } = await prepareViews({ path }, part?.pages, signal);
  const name = basename(path);
  return { text: note ? `This is ${name}. ${note}` : `This is the picture ${name}.`, images };
}

function withNotes({ text, notes }: Excerpt): string {
  return [text, notes.length > 0 ? `[${notes.join(' ')}]` : ''].filter(Boolean).join('\n');
}
