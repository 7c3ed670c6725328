import { safeEnd, safeStart } from '../text/safe-cuts.ts';
import { TerminalText } from '../text/terminal-text.ts';
import { formatCount } from '../text/text.ts';

/** This many characters are kept of the start of the output, and again of its end. */
const KEPT = 50_000;
/** What lies beyond a cut shows whether the cut would split a secret. */
const BEYOND_CUT = 16_000;
const HELD = KEPT + BEYOND_CUT;
const LATEST = 1000;

/** Keeps what a command printed, as a terminal would show it. If there is too much, it keeps the start and the end. */
export class KeptOutput {
  #start = '';
  #end = '';
  #length = 0;
  readonly #terminal = new TerminalText((text) => {
    if (this.#start.length < 2 * KEPT) this.#start += text;
    this.#end += text;
    if (this.#end.length > 4 * HELD) this.#end = this.#end.slice(-HELD);
    this.#length += text.length;
  });

  readonly add = (text: string): void => {
    this.#terminal.write(text);
  };

  /** Gives the end of what has been printed so far. */
  latest(): string {
    return safeEnd(
      (this.#end.slice(-BEYOND_CUT) + this.#terminal.screen).trimEnd(),
      LATEST,
    ).toWellFormed();
  }

  /** Call it once, when no more is to come. */
  finish(): string {
    this.#terminal.end();
    if (this.#length <= 2 * KEPT) return this.#start.toWellFormed();
    const [start, end] = [safeStart(this.#start, KEPT), safeEnd(this.#end, KEPT)];
    const gap = `[${formatCount(this.#length - start.length - end.length)} characters left out.]`;
    return [start.trimEnd(), gap, end].filter(Boolean).join('\n').toWellFormed();
  }
}
