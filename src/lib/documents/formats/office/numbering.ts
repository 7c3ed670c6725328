// People refer to "clause 4.2" or "item (b)", and a document stores neither: its reader has to count.
import { listItem } from '../markdown.ts';

export interface ListLevel {
  /** It is written as its first number would be: "1", "a", "A", "i" or "I". A bullet has none. */
  format?: string;
  /** In this, `%2` stands for the count at the second level. */
  pattern: string;
  start: number;
}

const ROMAN = {
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
};
const MAX_SPELLED = 4000;

export class ListCounter {
  readonly #counts: (number | undefined)[] = [];

  /** Counts one more item at this depth, and gives its label. A bullet has "". */
  next(levels: (ListLevel | undefined)[], depth: number, restartAt?: number): string {
    const level = levels[depth];
    const last = this.#counts[depth];
    this.#counts.length = depth;
    this.#counts[depth] = restartAt ?? (last === undefined ? (level?.start ?? 1) : last + 1);
    if (!level?.format) return '';
    return level.pattern.replace(/%(\d+)%?/g, (_, number: string) => {
      const at = Number(number) - 1;
      return spell(this.#counts[at] ?? levels[at]?.start ?? 1, levels[at]?.format ?? '1');
    });
  }
}

/** A label that Markdown doesn't know as one, such as "(b)", follows a bullet. */
export function labelledItem(depth: number, label: string, text: string): string {
  return listItem(depth, /^\d+[.)]$/.test(label) ? label : `- ${label}`.trim(), text);
}

function spell(count: number, format: string): string {
  if (!/^[ai]$/i.test(format) || !(count >= 1 && count < MAX_SPELLED)) return String(count || 0);
  const letters = String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));
  const spelled = /a/i.test(format) ? letters : roman(count);
  return /[AI]/.test(format) ? spelled.toUpperCase() : spelled;
}

function roman(count: number): string {
  const [letters, value] = Object.entries(ROMAN).find(([, one]) => one <= count) ?? [];
  return letters && value ? letters + roman(count - value) : '';
}
