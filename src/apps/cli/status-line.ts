// The status line is redrawn in place at the bottom of the terminal. All other output erases it first.
import { showControls } from '../../lib/text/text.ts';

const ERASE = '\r\x1b[K';
/** A line that wrapped couldn't be erased, and the width of a character isn't known here. */
const [WRAP_OFF, WRAP_ON] = ['\x1b[?7l', '\x1b[?7h'];
const USUAL_COLUMNS = 80;

let shown = false;
let pauses = 0;

export function showStatusLine(text: string): void {
  const { isTTY, columns } = process.stderr;
  if (!isTTY || pauses > 0 || process.env.TERM === 'dumb') return;
  const line = showControls(text.replace(/\s+/g, ' ')).slice(0, (columns || USUAL_COLUMNS) - 1);
  process.stderr.write(`${ERASE}${WRAP_OFF}${line}${WRAP_ON}`);
  shown = true;
}

export function eraseStatusLine(): void {
  if (shown) process.stderr.write(ERASE);
  shown = false;
}

/** Keeps the line away while a question is open, since it would overwrite the question. */
export function pauseStatusLine(): Disposable {
  eraseStatusLine();
  pauses++;
  return {
    [Symbol.dispose]() {
      pauses--;
    },
  };
}
