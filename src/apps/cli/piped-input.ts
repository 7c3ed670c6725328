import { fstatSync } from 'node:fs';
import { MAX_ATTACHMENT } from '../../protocol/constants.ts';
import { Exit, Problem } from '../../lib/errors.ts';
import { decodeText } from '../../lib/text/text.ts';
import { tell } from './output.ts';

/** A parent program often leaves a socket on stdin that it never writes to or closes. */
const SOCKET_PATIENCE_MS = 150;
const PIPE_HINT_MS = 3000;

/** Gives the text that was piped in. It stops reading once the text is certain to be over the limit. */
export async function pipedInput(): Promise<string | undefined> {
  const stats = fstatSync(0);
  if (!stats.isFIFO() && !stats.isFile() && !stats.isSocket()) return undefined;
  const { stdin } = process;
  const waiting = stats.isSocket()
    ? setTimeout(() => setImmediate(() => chunks.length > 0 || stdin.destroy()), SOCKET_PATIENCE_MS)
    : setTimeout(tell, PIPE_HINT_MS, 'Waiting for piped input. Add </dev/null if there is none.');
  const chunks: Buffer[] = [];
  let size = 0;
  await new Promise((resolve, reject) => {
    stdin.on('end', resolve).on('close', resolve).on('error', reject);
    stdin.on('data', (chunk: Buffer) => {
      clearTimeout(waiting);
      chunks.push(chunk);
      if ((size += chunk.length) > MAX_ATTACHMENT * 4) stdin.destroy();
    });
  });
  clearTimeout(waiting);
  const text = decodeText(Buffer.concat(chunks));
  if (text.includes('\0'))
    throw new Problem('The piped input is binary, not text.', Exit.invalidFile);
  return text.trim() === '' && text.length <= MAX_ATTACHMENT ? undefined : text;
}
