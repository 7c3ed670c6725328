import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Rewriter } from '../../assistant/rewriter.ts';
import { compose, type DictationRules } from '../../lib/dictation/compose.ts';
import { Exit, explain, Problem } from '../../lib/errors.ts';
import type { Desktop } from '../../platform/desktop.ts';
import { CannotType } from '../../platform/input/keyboard.ts';
import { FocusMoved, type Field } from '../../platform/text-fields/field.ts';
import { ScreenLocked } from '../../platform/x11/guard.ts';
import type { RecentDictation, ReuseDictation } from '../../protocol/dictation.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import { dictationRules } from '../../settings/dictation.ts';
import type { Settings } from '../../settings/schema.ts';
import type { DictationHistory } from './history.ts';
import { fitted, NotTaken, Passage } from './passage.ts';

/** The lock is watched in stretches, so that the watch ends soon after dictation has. */
const WATCH_MS = 5000;
const KEY_POLL_MS = 20;
/** Wayland doesn't tell whether the hotkey's modifiers are still down, so keys wait this long after it. */
const FINGERS_OFF_MS = 400;

const ON_CLIPBOARD = "I can't type here, so it is on the clipboard. Paste it with Ctrl+V.";
const NOT_TAKEN_BACK = "I can't check the text in that window, so I didn't take it back.";
const NOTHING_TO_TAKE_BACK = 'There is nothing that I can take back here.';
const POLISH =
  'This was dictated. Correct its grammar, punctuation and misheard words, and remove false starts. Keep its wording, meaning and line breaks.';

export interface DictationParts {
  desktop: Pick<Desktop, 'textFields' | 'clipboard' | 'lock'>;
  settings: { readonly current: Settings };
  history: DictationHistory;
  rewriter: Pick<Rewriter, 'rewrite'>;
  isOn: () => boolean;
  /** Gives how long ago a hotkey was last down, which is 0 while it is held. */
  sinceKeyMs: () => number;
  isAsking: () => boolean;
  /** Stops listening for more. */
  end: () => void;
  emit: (event: AssistantEvent) => void;
}

/** Lasts from the start of dictation to its end. */
interface Run {
  id: string;
  stopped: AbortController;
  field: Promise<Field>;
  isSecret: boolean;
  /** Notes where this run's text begins, once it has typed any. */
  start?: { passage: Passage; offset: number };
  /** Once one utterance couldn't be typed, the later ones are kept with it. */
  untyped?: { utterances: string[]; why: unknown };
}

/** Types what the user dictates, in order, into the one field where they began. What can't be typed is kept. */
export class Dictation {
  readonly #parts: DictationParts;
  #run: Run | undefined;
  /** This outlasts a run, so that "scratch that" also works after another press of the key. */
  #passage: Passage | undefined;
  #work = Promise.resolve();
  #polishing = new AbortController();

  constructor(parts: DictationParts) {
    this.#parts = parts;
  }

  /** This is true while the words go into a password field, and so mustn't be shown. */
  get isSecret(): boolean {
    return this.#run?.isSecret ?? false;
  }

  start(): void {
    // New words mustn't wait for the model.
    this.#polishing.abort();
    const stopped = new AbortController();
    const run: Run = { id: randomUUID(), stopped, field: this.#findField(), isSecret: false };
    this.#run = run;
    void this.#watchLock(stopped.signal);
  }

  /** Until the first words are typed, the user may still click where they want them. */
  onSpeech(): void {
    const run = this.#run;
    if (run && !run.start && !run.untyped) run.field = this.#findField();
  }

  type(utterance: string): void {
    const run = this.#run;
    if (!run) return;
    const { field } = run;
    this.#enqueue(async () => {
      try {
        if (run.untyped) throw run.untyped.why;
        await this.#type(run, field, utterance);
      } catch (why) {
        run.untyped = { utterances: [...(run.untyped?.utterances ?? []), utterance], why };
        await this.#keep(run, run.untyped);
      }
    });
  }

  /** Types nothing more. */
  stop(): void {
    this.#run?.stopped.abort(new Problem('Dictation was stopped.'));
  }

  /** No more words will come. */
  finish(): void {
    const run = this.#run;
    this.#polishing = new AbortController();
    this.#enqueue(async () => {
      if (run && this.#parts.settings.current.dictation.polish) await this.#polish(run);
      this.showHistory();
    });
  }

  async reuse({ id, how }: ReuseDictation): Promise<void> {
    const { desktop, history, isAsking } = this.#parts;
    const text = history.list().find((entry) => entry.id === id)?.text;
    if (text === undefined) throw new Problem('That dictation is no longer kept.', Exit.usage);
    if (await desktop.lock.isLocked()) throw new ScreenLocked();
    if (how === 'copy') return desktop.clipboard.write(text);
    // The menu or the key that asked for this needs a moment to give the focus back.
    await sleep(FINGERS_OFF_MS);
    const field = await desktop.textFields.focused();
    // A space could press one of the dialog's buttons.
    const check = (): Promise<void> =>
      isAsking() ? Promise.reject(new Problem('Answer the dialog first.')) : Promise.resolve();
    await check();
    if (!(await field.replaceBeforeCursor('', fitted(text, field), check))) throw new NotTaken();
  }

  get recent(): RecentDictation[] {
    return this.#parts.history.list();
  }

  clearHistory(): void {
    this.#parts.history.clear();
    this.showHistory();
  }

  showHistory(): void {
    const { history, emit } = this.#parts;
    history.followSettings();
    emit({ type: 'dictations', recent: history.list() });
  }

  get #rules(): DictationRules {
    return dictationRules(this.#parts.settings.current);
  }

  #enqueue(work: () => Promise<void>): void {
    this.#work = this.#work.then(work).catch((error: unknown) => {
      this.#parts.emit({ type: 'notice', level: 'problem', text: explain(error) });
    });
  }

  #findField(): Promise<Field> {
    const finding = this.#parts.desktop.textFields.focused();
    finding.then(
      ({ kind }) => {
        if (this.#run?.field === finding) this.#run.isSecret = kind === 'password';
      },
      // The first utterance meets the same fault, and reports it.
      () => undefined,
    );
    return finding;
  }

  async #type(run: Run, whenSpoken: Promise<Field>, utterance: string): Promise<void> {
    const { desktop, history, sinceKeyMs, end, emit } = this.#parts;
    const { signal } = run.stopped;
    while (sinceKeyMs() === 0) await sleep(KEY_POLL_MS, undefined, { signal });
    if (await desktop.lock.isLocked()) throw new ScreenLocked();
    signal.throwIfAborted();
    let field = await (run.start ? run.field : whenSpoken);
    if (!(await field.hasFocus())) throw new FocusMoved();
    // An application shows no focus while X11 has grabbed the hotkey, and Qt shows nothing until it has been asked once.
    if (!run.start && field.kind === 'unseen') field = await (run.field = this.#findField());

    // A password that is dictated again starts afresh, since a space in front would make it wrong.
    if (!run.start && field.kind === 'password') this.#passage = undefined;
    const passage = (this.#passage = await Passage.at(field, this.#passage));
    if (run.start?.passage !== passage) run.start = { passage, offset: passage.text.length };
    const outcome = await passage.add(utterance, this.#rules, this.#checkOf(run));
    // Where the field can't be seen, it may be a password's. So may a terminal's prompt.
    if (field.kind === 'text') history.save(passage.id, passage.text);
    if (outcome === 'not taken back') emit({ type: 'notice', level: 'info', text: NOT_TAKEN_BACK });
    if (outcome === 'nothing to take back')
      emit({ type: 'notice', level: 'info', text: NOTHING_TO_TAKE_BACK });
    if (outcome === 'ended') end();
    // In a word processor, each paragraph is a field of its own. A browser's editor is read another way once it has several.
    if (field.kind === 'text' && passage.text.slice(-utterance.length - 2).includes('\n'))
      run.field = desktop.textFields.focused().then(
        (found) => (found.kind === 'text' && found.window === field.window ? found : field),
        () => field,
      );
  }

  #checkOf({ stopped: { signal } }: Run): () => Promise<void> {
    return async () => {
      const { sinceKeyMs } = this.#parts;
      while (sinceKeyMs() < FINGERS_OFF_MS) await sleep(KEY_POLL_MS, undefined, { signal });
      signal.throwIfAborted();
    };
  }

  async #keep(run: Run, { utterances, why }: NonNullable<Run['untyped']>): Promise<void> {
    const { desktop, history, end, emit } = this.#parts;
    const { text, ended } = compose(utterances, this.#rules);
    // Where nothing can type, the clipboard collects all that is said.
    if (ended || !(why instanceof CannotType)) end();
    if (text === '' || run.isSecret) return;
    history.save(run.id, text, false);
    if (await desktop.lock.isLocked()) return;
    if (why instanceof CannotType) {
      await desktop.clipboard.write(text);
      emit({ type: 'notice', level: 'info', text: ON_CLIPBOARD });
    } else {
      const reason = explain(run.stopped.signal.aborted ? run.stopped.signal.reason : why);
      emit({ type: 'dictation_kept', id: run.id, reason, text });
    }
  }

  /** Only text that is known to be no password goes to the model. */
  async #polish(run: Run): Promise<void> {
    const { history, rewriter, desktop } = this.#parts;
    const signal = AbortSignal.any([run.stopped.signal, this.#polishing.signal]);
    if (!run.start || run.untyped || signal.aborted || (await run.field).kind !== 'text') return;
    const { passage, offset } = run.start;
    const text = passage.text.slice(offset);
    if (text.trim() === '') return;
    const polished = await rewriter
      .rewrite({ instruction: POLISH, text, turn: run.id, signal })
      .catch((error: unknown) => {
        if (signal.aborted) return text;
        throw new Problem(`The dictation stays as it was typed. ${explain(error)}`);
      });
    if (polished === text || (await desktop.lock.isLocked())) return;
    if (await passage.rewriteFrom(offset, polished, this.#checkOf(run)))
      history.save(passage.id, passage.text);
  }

  async #watchLock(signal: AbortSignal): Promise<void> {
    const { desktop, isOn, end } = this.#parts;
    const onLocked = (): void => {
      this.stop();
      end();
    };
    while (!signal.aborted && isOn()) {
      const stretch = AbortSignal.any([signal, AbortSignal.timeout(WATCH_MS)]);
      await desktop.lock.until(true, stretch).then(onLocked, () => undefined);
    }
  }
}
