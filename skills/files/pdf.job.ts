import { extractText, getDocumentProxy } from 'unpdf';
import { formatSize, readStart, serveJob, throwIfBug } from '../../src/skills/job-api.ts';

const MAX_BYTES = 50_000_000;

export async function pdfText(path: string): Promise<string> {
  const { bytes, size } = await readStart(path, MAX_BYTES);
  if (size > MAX_BYTES)
    throw new Error(`${path} is ${formatSize(size)}, over the limit of ${formatSize(MAX_BYTES)}.`);
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch(
    (error: unknown) => {
      throwIfBug(error);
      const locked = error instanceof Error && error.name === 'PasswordException';
      throw new Error(`${path} is ${locked ? 'locked with a password' : 'a damaged PDF'}.`);
    },
  );
  const { text: pages } = await extractText(pdf);
  if (pages.join('').trim() === '') throw new Error(`${path} has no text. It is probably a scan.`);
  return pages.map((text, at) => `[Page ${at + 1}]\n${text}`).join('\n\n');
}

await serveJob(pdfText);
