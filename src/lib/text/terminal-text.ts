/** A program can move back up this many rows. Those above are final. */
const HEIGHT = 100;
/** A line that grows beyond this is final too, so that one which never ends can't fill the memory. */
const MAX_LINE = 50_000;
/** One sequence moves the cursor sideways by this much at most. */
const WIDTH = 500;

/* eslint-disable no-control-regex -- Control characters are what this file reads. */
const CONTROL =
  /\x1b\[([0-?]{0,64})[ -/]{0,4}([@-~])|\x1b[\]P^_X][^\x07\x1b\n]{0,4096}(?:\x07|\x1b\\)|\x1b[ -/]{0,4}[0-~]|[\0-\x08\n-\x1f\x7f]/g;
const UNFINISHED = /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}|[\]P^_X][^\x07\x1b\n]{0,4096}\x1b?|[ -/]{0,4})$/;
/* eslint-enable no-control-regex */

/**
 * Works out what a terminal would be left showing, so that a progress bar is one line and colours
 * are gone. A full emulator won't do, since it turns tabs into spaces and breaks long lines.
 */
export class TerminalText {
  readonly #onText: (text: string) => void;
  #rows = [''];
  #row = 0;
  #column = 0;
  #saved = { row: 0, column: 0 };
  /** Holds the start of a sequence whose end is in the next piece. */
  #unfinished = '';
  /** Holds the text that a full-screen program covers, which comes back when it leaves. */
  #covered: { rows: string[]; row: number; column: number } | undefined;

  /** `onText` gets the text in order, as it becomes final. */
  constructor(onText: (text: string) => void) {
    this.#onText = onText;
  }

  write(piece: string): void {
    const all = this.#unfinished + piece;
    this.#unfinished = UNFINISHED.exec(all)?.[0] ?? '';
    const text = all.slice(0, all.length - this.#unfinished.length);
    let at = 0;
    for (const { 0: control, 1: parameters = '', 2: command, index } of text.matchAll(CONTROL)) {
      this.#print(text.slice(at, index));
      if (command) this.#followSequence(command, parameters);
      else this.#followControl(control);
      at = index + control.length;
    }
    this.#print(text.slice(at));
  }

  /** Gives the rows that a program could still change, which `onText` hasn't received yet. */
  get screen(): string {
    return this.#rows.join('\n');
  }

  end(): void {
    if (this.#covered) this.#onText(`${this.#covered.rows.join('\n')}\n`);
    this.#onText(this.#rows.join('\n'));
  }

  get #top(): number {
    return Math.max(0, this.#rows.length - HEIGHT);
  }

  get #line(): string {
    return this.#rows[this.#row] ?? '';
  }

  set #line(text: string) {
    this.#rows[this.#row] = text;
  }

  #print(text: string): void {
    if (text === '') return;
    const [line, from] = [this.#line, this.#column];
    this.#column += text.length;
    this.#line =
      from >= line.length
        ? line.padEnd(from) + text
        : line.slice(0, from) + text + line.slice(this.#column);
    if (this.#line.length <= MAX_LINE) return;
    this.#scroll(this.#row);
    if (!this.#covered) this.#onText(this.#line);
    this.#line = '';
    this.#column = 0;
  }

  #followControl(control: string): void {
    // A terminal shows nothing for a NUL, but it parts the names that `find -print0` gives.
    if ('\n\v\f\0'.includes(control) || control === '\x1bE') this.#moveTo(this.#row + 1, 0);
    else if (control === '\r') this.#column = 0;
    else if (control === '\b') this.#moveTo(this.#row, this.#column - 1);
    else if (control === '\x1bM') this.#followSequence('A', '');
    else if (control === '\x1b7') this.#followSequence('s', '');
    else if (control === '\x1b8') this.#followSequence('u', '');
    else if (control === '\x1bc') {
      this.#followSequence('J', '2');
      this.#followSequence('H', '');
    }
  }

  /** The letters are those of ECMA-48. Colours, and all else that changes no text, are dropped. */
  #followSequence(command: string, parameters: string): void {
    if (/^\?(47|1047|1049)$/.test(parameters)) this.#switchScreen(command === 'h');
    if (/[^\d;]/.test(parameters)) return;
    const [first = 0, second = 0] = parameters.split(';').map(Number);
    const [rows, columns] = [Math.min(first || 1, HEIGHT), Math.min(first || 1, WIDTH)];
    const [row, column] = [this.#row, this.#column];
    switch (command) {
      case 'A':
      case 'F':
        this.#moveTo(row - rows, command === 'A' ? column : 0);
        break;
      case 'B':
      case 'E':
        this.#moveTo(row + rows, command === 'B' ? column : 0);
        break;
      case 'C':
      case 'D':
        this.#moveTo(row, command === 'C' ? column + columns : column - columns);
        break;
      case 'G':
        this.#moveTo(row, columns - 1);
        break;
      case 'H':
      case 'f':
        this.#moveTo(this.#top + rows - 1, Math.min(second || 1, WIDTH) - 1);
        break;
      case 'J':
        this.#eraseScreen(first);
        break;
      case 'K':
        this.#eraseLine(first);
        break;
      case 'M':
        this.#rows.splice(row, rows);
        this.#moveTo(row, 0);
        break;
      case 'P':
        this.#line = this.#line.slice(0, column) + this.#line.slice(column + columns);
        break;
      case 's':
        this.#saved = { row, column };
        break;
      case 'u':
        this.#moveTo(this.#saved.row, this.#saved.column);
    }
  }

  /** Part 0 erases from the cursor on, 1 up to it, and 2 all. */
  #eraseLine(part: number): void {
    const [line, column] = [this.#line, this.#column];
    if (part === 0) this.#line = line.slice(0, column);
    else if (part === 2 || line.length <= column + 1) this.#line = '';
    else this.#line = ' '.repeat(column + 1) + line.slice(column + 1);
  }

  /** The parts are those of a line. 3 is for what has scrolled off, which stays. */
  #eraseScreen(part: number): void {
    if (part > 2) return;
    this.#eraseLine(part);
    if (part > 0) this.#rows.fill('', this.#top, this.#row);
    if (part !== 1) this.#rows.length = this.#row + 1;
  }

  #switchScreen(full: boolean): void {
    if (full === (this.#covered !== undefined)) return;
    const next = this.#covered ?? { rows: [''], row: 0, column: 0 };
    this.#covered = full ? { rows: this.#rows, row: this.#row, column: this.#column } : undefined;
    [this.#rows, this.#row, this.#column] = [next.rows, next.row, next.column];
  }

  #moveTo(row: number, column: number): void {
    this.#row = Math.max(this.#top, row);
    this.#column = Math.min(Math.max(0, column), MAX_LINE);
    while (this.#rows.length <= this.#row) this.#rows.push('');
    // Rows leave a screenful at a time, which is much faster than one by one.
    if (this.#top >= HEIGHT) this.#scroll(this.#top);
  }

  #scroll(count: number): void {
    const final = this.#rows.splice(0, count);
    if (count > 0 && !this.#covered) this.#onText(`${final.join('\n')}\n`);
    this.#row -= count;
    this.#saved.row -= count;
  }
}
