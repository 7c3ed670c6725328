// Plain text under the name of a document or a picture is a file that no program opens.
import { basename, extname } from 'node:path';
import {
  explain,
  isBinaryDocumentName,
  isPicture,
  maskSecrets,
  readDocument,
  type SkillContext,
} from '../../src/skills/api.ts';

const OUTLINE_LINES = 8;
const OUTLINE_LENGTH = 1000;
const OUTLINE_MS = 5000;
const NO_PROGRAMS = { find: () => undefined, env: {} };

/** Gives the format to compose, or nothing for plain text. It fails for a format that Jarvis can't write. */
export function officeFormatOf(path: string, content: string): 'docx' | 'xlsx' | undefined {
  const ending = extname(path).slice(1).toLowerCase();
  if (ending === 'docx' || ending === 'xlsx') return ending;
  // A simple PDF can be written as text.
  if (ending === 'pdf' && content.startsWith('%PDF-')) return undefined;
  if (!isBinaryDocumentName(path) && !isPicture({ name: path })) return undefined;
  throw new Error(
    `Jarvis can't write .${ending} files. It writes .docx, .xlsx and plain text such as .md, .csv or .svg.`,
  );
}

export function refuseToEdit(path: string): void {
  if (!isBinaryDocumentName(path)) return;
  const ending = extname(path);
  const beside = `${basename(path, ending)} (edited).${/^\.(xl|o[dt]s)/i.test(ending) ? 'xlsx' : 'docx'}`;
  throw new Error(
    `${basename(path)} isn't plain text, and an edit would corrupt it. Don't write over it, which would lose all that it holds. Read it, and use write_file to make a new file beside it, such as "${beside}". Or tell the user what to change.`,
  );
}

/** Gives the names of a document's sheets and the start of its text, to show what replacing it would remove. */
export async function outlineOf(path: string, redact: SkillContext['redact']): Promise<string> {
  try {
    const signal = AbortSignal.timeout(OUTLINE_MS);
    const options = { length: OUTLINE_LENGTH, programs: NO_PROGRAMS, signal };
    const { text, contents = '', next } = await readDocument({ path }, options);
    const lines = (await maskSecrets(redact(`${contents}\n${text}`))).split('\n').filter(Boolean);
    const hasMore = next !== undefined || lines.length > OUTLINE_LINES;
    return [...lines.slice(0, OUTLINE_LINES), ...(hasMore ? ['… and all the rest'] : [])].join(
      '\n',
    );
  } catch (error) {
    // This logs a programming error. A damaged document can still be replaced.
    explain(error);
    return "All of the present content, which can't be shown";
  }
}
