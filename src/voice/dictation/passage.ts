import { randomUUID } from 'node:crypto';
import {
  addUtterance,
  inFrontOf,
  startDraft,
  type DictationRules,
  type Draft,
} from '../../lib/dictation/compose.ts';
import { Problem } from '../../lib/errors.ts';
import type { Check } from '../../platform/input/typing-back-ends/back-end.ts';
import type { Field } from '../../platform/text-fields/field.ts';

/** This much of the text before the cursor decides spaces and capitals, and shows whether the user has typed since. */
const CONTEXT = 200;
/** This much of the text behind the cursor shows whether the sentence goes on there. */
const CONTEXT_AFTER = 8;
/** Where a field can't be read, a dictation that follows this soon is taken to go on from the last. */
const SAME_PASSAGE_MS = 120_000;

/** A passage is what Jarvis has typed at one place, with nothing of the user's in between. Only this can be corrected or taken back. */
export class Passage {
  readonly id = randomUUID();
  #field: Field;
  #before: string | undefined;
  #after = '';
  #draft: Draft | undefined;
  /** Holds the text that came before `#typed`, and can no longer change. */
  #settled = '';
  #typed = '';
  #usedAt = performance.now();

  private constructor(field: Field, before: string | undefined) {
    this.#field = field;
    this.#before = before;
  }

  /** Gives the last passage if the cursor still stands at its end, and otherwise a new one. */
  static async at(field: Field, last: Passage | undefined): Promise<Passage> {
    const [before, after] = await Promise.all([
      field.textBeforeCursor(CONTEXT),
      field.textAfterCursor(CONTEXT_AFTER),
    ]);
    const passage = last && last.#goesOnAt(field, before) ? last : new Passage(field, before);
    passage.#field = field;
    passage.#after = after;
    return passage;
  }

  get text(): string {
    return this.#settled + this.#typed;
  }

  /** Types an utterance, and corrects what that changes in the text before it. */
  async add(
    utterance: string,
    rules: DictationRules,
    check: Check,
  ): Promise<'typed' | 'ended' | 'not taken back' | 'nothing to take back'> {
    const draft = addUtterance(this.#draft ?? startDraft(rules, this.#before), utterance);
    const wanted = fitted(inFrontOf(this.#after, draft), this.#field);
    const erasesOnly = wanted.length < this.#typed.length && this.#typed.startsWith(wanted);
    if (!(await this.#become(wanted, check))) {
      if (this.#typed === '') throw new NotTaken();
      // The text in the field can't be erased, so the words must follow it as it is.
      this.#settle();
      return erasesOnly ? 'not taken back' : this.add(utterance, rules, check);
    }
    this.#draft = draft;
    if (!draft.ended) return draft.foundNothing ? 'nothing to take back' : 'typed';
    this.#settle();
    return 'ended';
  }

  /** Replaces the end of the passage, from this offset, if it is all still there. */
  async rewriteFrom(offset: number, text: string, check: Check): Promise<boolean> {
    const [kept, old] = [this.text.slice(0, offset), this.text.slice(offset)];
    const wanted = fitted(text, this.#field);
    if (!(await this.#field.replaceBeforeCursor(old, wanted, check))) return false;
    [this.#settled, this.#typed, this.#before] = [kept, wanted, kept];
    this.#settle();
    return true;
  }

  async #become(wanted: string, check: Check): Promise<boolean> {
    const same = commonStart(this.#typed, wanted);
    const [old, text] = [this.#typed.slice(same), wanted.slice(same)];
    if (!(await this.#field.replaceBeforeCursor(old, text, check))) return false;
    this.#typed = wanted;
    this.#usedAt = performance.now();
    return true;
  }

  #settle(): void {
    this.#before = ((this.#before ?? '') + this.#typed).slice(-CONTEXT);
    [this.#settled, this.#typed, this.#draft] = [this.text, '', undefined];
  }

  #goesOnAt(field: Field, before: string | undefined): boolean {
    if (field.key !== this.#field.key) return false;
    if (before === undefined) return performance.now() - this.#usedAt < SAME_PASSAGE_MS;
    const ending = (text: string): string =>
      (field.seesOneParagraph ? text.slice(text.lastIndexOf('\n') + 1) : text)
        .replace(/\s/g, ' ')
        .slice(-CONTEXT / 2);
    return ending(before) === ending((this.#before ?? '') + this.#typed);
  }
}

/** The field is there, but ignored the text. */
export class NotTaken extends Problem {
  constructor() {
    super("The application didn't accept the text.");
  }
}

/** A line break could run a command or send a form, and a full stop at the end would spoil a command or a password. */
export function fitted(text: string, { kind, takesLines }: Field): string {
  const lines = takesLines ? text : text.replace(/ *\n\s*/g, ' ');
  return kind === 'terminal' || kind === 'password' ? lines.replace(/(?<=\w)\.$/, '') : lines;
}

function commonStart(a: string, b: string): number {
  let same = 0;
  for (const { segment } of new Intl.Segmenter().segment(a)) {
    if (!b.startsWith(segment, same)) break;
    same += segment.length;
  }
  return same;
}
