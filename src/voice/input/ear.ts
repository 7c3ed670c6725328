import { MIN_VOICED_FRAMES, VOICE_OFF, VOICE_ON } from '../../master/stt/speech-spans.ts';
import type { Listening } from '../../master/stt/port.ts';
import type { QuickRecogniser } from '../../master/stt/quick-recogniser.ts';
import { UnclearSpeech } from '../../master/stt/unclear.ts';
import type { Route } from '../../assistant/routing/router.ts';
import { FRAME_MS } from '../../protocol/constants.ts';
import type { Transcript } from '../../protocol/worker.ts';
import { PATIENCE_MS, patienceFor } from './patience.ts';
import { shortOrderIn } from './short-orders.ts';
import {
  NO_WORDS,
  understand,
  withoutName,
  type Understood,
  type UnderstandingParts,
} from './understanding.ts';
import { Utterance, type Frame } from './utterance.ts';
import { afterName, mayBeName } from './wake-word.ts';

const LEAD_FRAMES = Math.round(500 / FRAME_MS);
const SHORTEST_WORD_MS = 290;
const LONGEST_MS = 60_000;
/** A draft can't be stopped, so it starts this far into a pause, well before the pause is known to end the utterance. */
const READ_AT_MS = 60;
/** A large Whisper can't be stopped at once, so it isn't started for a mere gap between words. */
const RECOGNISE_AT_MS = 190;
/** The name is looked for at the first pause of this length, or after this much speech. */
const SPOT_PAUSE_MS = 190;
const SPOT_AFTER_MS = 1300;
const LONGEST_NAME_MS = 900;
/** A recogniser that keeps up is given the utterance this often, for the partial words. */
const PASS_EVERY_MS = 700;
const PARTIAL_EVERY_MS = 1500;
const LONGEST_PARTIAL_MS = 6000;
/** A draft of longer speech is seldom sure of every word, and would only delay the larger recogniser. */
const LONGEST_DRAFT_MS = 5400;
/**
 * A draft is accepted when each word is likelier than not. A whole command needs less, since matching is evidence too.
 */
const SURE = { command: 0.2, other: 0.5 };

/** The longer a dictation runs on, the shorter the pause at which it is cut. The last fits every recogniser's window. */
const CUTS = [
  { afterMs: 14_000, quietMs: 350 },
  { afterMs: 20_000, quietMs: 130 },
  { afterMs: 25_000, quietMs: 0 },
];

const SPOTTING = { windowSeconds: 4, maxTokens: 6, hasWords: true };
const DRAFTING = { windowSeconds: 5, maxTokens: 40 };

export type EarEvent<F extends Frame = Frame> =
  /** Someone has begun to speak to Jarvis, either by saying its name (`woken`) or while it was listening (`began`). */
  | { type: 'woken' | 'began' }
  | { type: 'partial'; text: string }
  /** These words of a long dictation are final, and the utterance goes on after them. */
  | { type: 'piece'; text: string }
  /** The utterance may be over. `frames` includes the quiet around the speech, and `voiced` doesn't. */
  | { type: 'paused'; frames: F[]; voiced: F[] }
  /** These words will be a request for the model, unless the user goes on. With none, the last ones no longer hold. */
  | { type: 'likely'; text?: string }
  /** The utterance is over, and only now may anything act on it. With no words it was noise, or the name alone. */
  | { type: 'ended'; text: string; woken: boolean; route: Route; unclear?: UnclearSpeech }
  | { type: 'failed'; error: unknown };

export interface EarParts<F extends Frame = Frame> extends UnderstandingParts {
  quick: Pick<QuickRecogniser, 'drafts' | 'draft' | 'spot'>;
  recognise: (
    spans: Float32Array[],
    signal: AbortSignal,
    how?: Pick<Listening, 'hint' | 'isPartial'>,
  ) => Promise<string>;
  /** Tells whether `recognise` is quick enough to give the partial words too. */
  keepsUp: () => boolean;
  /** Tells whether the user is speaking over a reply. */
  interrupts: () => boolean;
  /** Says how to treat speech that begins now. */
  mode: () => 'ignored' | 'wake_word' | 'request' | 'dictation';
  on: (event: EarEvent<F>) => void;
}

interface Reading {
  abort: AbortController;
  /** The larger recogniser starts this far into the pause. It is unset if that isn't needed or has started. */
  dueAtMs?: number;
  /** This is set once the words are known. */
  result?: Understood;
}

/** A pass reads the speech so far, while the user goes on. */
interface Pass {
  abort: AbortController;
  /** The next one starts when the utterance is this long. */
  nextAtMs: number;
}

interface Heard<F extends Frame = Frame> {
  utterance: Utterance<F>;
  mode: ReturnType<EarParts['mode']>;
  woken: boolean;
  keepsUp: boolean;
  pass?: Pass;
  /** This holds the recognisers' work during the current pause. */
  reading?: Reading;
}

/** Finds utterances in a stream of frames, and decides whether each is for Jarvis and when it is over. */
export class Ear<F extends Frame = Frame> {
  readonly #parts: EarParts<F>;
  #lead: F[] = [];
  #voiced = 0;
  #heard: Heard<F> | undefined;
  /** While a key is held, no pause ends the utterance. Its release ends it at once. */
  key: 'up' | 'held' | 'released' = 'up';

  constructor(parts: EarParts<F>) {
    this.#parts = parts;
  }

  /** This is true while someone is speaking to Jarvis. */
  get busy(): boolean {
    return this.#heard?.mode === 'request' || this.#heard?.mode === 'dictation';
  }

  reset(): void {
    if (this.#heard) this.#dropReading(this.#heard);
    this.#heard?.pass?.abort.abort();
    this.#heard = undefined;
    this.#lead = [];
    this.#voiced = 0;
  }

  /** Frames must be given one at a time, each once the last has resolved. */
  async push(frame: F): Promise<void> {
    const heard = this.#heard;
    if (!heard) {
      this.#wait(frame);
      return;
    }
    const { utterance, mode } = heard;
    utterance.add(frame);
    const paused = utterance.quietMs >= SPOT_PAUSE_MS;
    if (this.busy) await this.#follow(heard);
    else if (paused && utterance.isClatter) this.reset();
    else if (mode === 'wake_word' && (paused || utterance.ms >= SPOT_AFTER_MS))
      await this.#spot(heard);
    else if (mode === 'ignored' && (paused || utterance.ms >= LONGEST_MS)) this.reset();
  }

  #wait(frame: F): void {
    this.#lead = [...this.#lead.slice(-LEAD_FRAMES - MIN_VOICED_FRAMES), frame];
    this.#voiced = frame.chance >= (this.#voiced > 0 ? VOICE_OFF : VOICE_ON) ? this.#voiced + 1 : 0;
    if (this.#voiced < MIN_VOICED_FRAMES) return;
    const { mode, keepsUp } = this.#parts;
    this.#heard = {
      utterance: new Utterance(this.#lead),
      mode: mode(),
      woken: false,
      keepsUp: keepsUp(),
    };
    if (this.busy) this.#parts.on({ type: 'began' });
  }

  async #spot(heard: Heard<F>): Promise<void> {
    const name = this.#parts.name();
    const { quick, recognise } = this.#parts;
    let { text } = await quick.spot(heard.utterance.sound(), { ...SPOTTING, hint: `${name}.` });
    // The larger recogniser may have to be loaded, so only a near miss gets its second opinion.
    if (heard.keepsUp && afterName(text, name) === undefined && mayBeName(text, name))
      text = await recognise(heard.utterance.closeSpans(), new AbortController().signal).catch(
        () => '',
      );
    const rest = afterName(text, name);
    heard.woken = rest !== undefined;
    heard.mode = heard.woken ? 'request' : 'ignored';
    if (heard !== this.#heard) return;
    const { ms, quietMs } = heard.utterance;
    if (!heard.woken) {
      if (quietMs >= SPOT_PAUSE_MS) this.reset();
      return;
    }
    this.#parts.on({ type: 'woken' });
    // The name alone is answered at once, since the larger recogniser may take a second or two to load.
    if (rest === '' && quietMs >= SPOT_PAUSE_MS && ms - quietMs <= LONGEST_NAME_MS)
      this.#accept(heard, this.#startReading(heard), await understand(name, heard, this.#parts));
  }

  async #follow(heard: Heard<F>): Promise<void> {
    const { utterance } = heard;
    const over = this.#isForcedToEnd(heard);
    const isLong = CUTS.some(
      (cut) => utterance.ms >= cut.afterMs && utterance.quietMs >= cut.quietMs,
    );
    if (heard.mode === 'dictation' && isLong && !over) await this.#cutPiece(heard);
    else if (utterance.quietMs === 0 && !over) {
      this.#dropReading(heard);
      if (heard.keepsUp) this.#keepUp(heard);
      else if (utterance.ms % PARTIAL_EVERY_MS < FRAME_MS) await this.#draft(heard);
    } else if (!heard.reading) {
      if (over || utterance.quietMs >= (heard.keepsUp ? FRAME_MS : READ_AT_MS))
        await this.#read(heard);
    }
    if (heard.reading?.dueAtMs && (over || utterance.quietMs >= heard.reading.dueAtMs))
      this.#recognise(heard, heard.reading);
    this.#endIfDue(heard);
  }

  /** The microphone's frames wait meanwhile, so the pieces stay in order and no sound is lost. */
  async #cutPiece(heard: Heard<F>): Promise<void> {
    const { utterance: piece, keepsUp } = heard;
    this.#dropReading(heard);
    heard.pass?.abort.abort();
    heard.utterance = piece.cut();
    const { signal } = (heard.pass = { abort: new AbortController(), nextAtMs: 0 }).abort;
    try {
      const text = await this.#parts.recognise(
        keepsUp ? piece.closeSpans() : piece.spans(),
        signal,
      );
      if (text !== '' && heard === this.#heard) this.#parts.on({ type: 'piece', text });
    } catch (error) {
      if (signal.aborted || error instanceof UnclearSpeech) return;
      this.reset();
      this.#parts.on({ type: 'failed', error });
    }
  }

  #isForcedToEnd({ utterance }: Heard): boolean {
    return utterance.ms >= LONGEST_MS || this.key === 'released';
  }

  #endIfDue(heard: Heard): void {
    const result = heard.reading?.result;
    if (!result || heard !== this.#heard) return;
    const hasWaited = this.key === 'up' && heard.utterance.quietMs >= result.patienceMs;
    if (!hasWaited && !this.#isForcedToEnd(heard)) return;
    heard.reading = undefined;
    this.reset();
    const { text, route, woken, unclear } = result;
    this.#parts.on({ type: 'ended', text, route, woken, unclear });
  }

  #dropReading(heard: Heard): void {
    const { reading } = heard;
    heard.reading = undefined;
    reading?.abort.abort();
    if (reading?.result) this.#parts.on({ type: 'likely' });
  }

  #keepUp(heard: Heard): void {
    const { utterance, pass: last } = heard;
    if (utterance.ms < (last?.nextAtMs ?? PASS_EVERY_MS)) return;
    const pass: Pass = (heard.pass = { abort: new AbortController(), nextAtMs: Infinity });
    const startMs = utterance.ms;
    // A slow machine rests for twice as long as a pass took, so that the last one seldom has to wait for another.
    const scheduleNext = (): void => {
      pass.nextAtMs = startMs + Math.max(PASS_EVERY_MS, 3 * (utterance.ms - startMs));
    };
    this.#parts.recognise(utterance.closeSpans(), pass.abort.signal, { isPartial: true }).then(
      (text) => {
        this.#showPartial(heard, withoutName(text, heard, this.#parts.name()));
        scheduleNext();
      },
      // The reading in the pause meets the same fault, and reports it.
      scheduleNext,
    );
  }

  #startReading(heard: Heard<F>): Reading {
    const { frames, voiced } = heard.utterance;
    this.#parts.on({ type: 'paused', frames, voiced });
    return (heard.reading = { abort: new AbortController() });
  }

  /** Accepts the quick draft if it is confident, and otherwise schedules the larger recogniser. */
  async #read(heard: Heard<F>): Promise<void> {
    const reading = this.#startReading(heard);
    heard.pass?.abort.abort();
    // The echo canceller makes a real word sound doubtful too, and what is said over a reply is judged later.
    if (heard.utterance.isClatter && !this.#parts.interrupts()) {
      this.#accept(heard, reading, NO_WORDS);
      return;
    }
    const mayDraft = heard.utterance.ms <= LONGEST_DRAFT_MS && heard.mode !== 'dictation';
    const draft = mayDraft ? await this.#draft(heard) : undefined;
    if (draft) {
      const result = await understand(draft.text, heard, this.#parts);
      const nameAlone = result.woken && result.text === '';
      if (nameAlone || draft.confidence >= SURE[result.isCommand ? 'command' : 'other']) {
        this.#accept(heard, reading, result);
        return;
      }
    }
    // A breath, or words that trail off, will most likely be followed by more.
    const goesOn =
      draft &&
      (heard.utterance.ms < SHORTEST_WORD_MS ||
        patienceFor(draft.text, 'model') === PATIENCE_MS.trailing);
    const soonestMs = heard.keepsUp ? FRAME_MS : RECOGNISE_AT_MS;
    reading.dueAtMs = goesOn ? PATIENCE_MS.likelyCommand : soonestMs;
  }

  #recognise(heard: Heard, reading: Reading): void {
    const { signal } = reading.abort;
    const { utterance } = heard;
    reading.dueAtMs = undefined;
    this.#parts
      .recognise(heard.keepsUp ? utterance.closeSpans() : utterance.spans(), signal, {
        hint: this.#hint(heard),
      })
      .then((text) => this.#understand(text, heard, signal))
      .catch((error: unknown): Understood => {
        if (!(error instanceof UnclearSpeech)) throw error;
        return { ...NO_WORDS, unclear: error };
      })
      .then((result) => {
        this.#accept(heard, reading, result);
      })
      .catch((error: unknown) => {
        if (signal.aborted) return;
        this.reset();
        this.#parts.on({ type: 'failed', error });
      });
  }

  async #understand(text: string, heard: Heard, signal: AbortSignal): Promise<Understood> {
    const { interrupts, quick } = this.#parts;
    const result = await understand(text, heard, this.#parts);
    if (result.route.to !== 'model' || result.isCommand || !interrupts()) return result;
    signal.throwIfAborted();
    // The first reading stands if the small model is missing.
    const order = await shortOrderIn(text, heard.utterance, quick).catch(() => undefined);
    return order === undefined ? result : understand(order, heard, this.#parts);
  }

  #accept(heard: Heard, reading: Reading, result: Understood): void {
    if (reading !== heard.reading) return;
    reading.result = result;
    this.#endIfDue(heard);
    if (heard !== this.#heard) return;
    const { text, route, patienceMs } = result;
    this.#showPartial(heard, text);
    const isRequest = heard.mode === 'request' && route.to === 'model' && text !== '';
    if (isRequest && patienceMs < PATIENCE_MS.trailing && this.key === 'up')
      this.#parts.on({ type: 'likely', text });
  }

  #showPartial(heard: Heard, text: string): void {
    if (text !== '' && heard === this.#heard) this.#parts.on({ type: 'partial', text });
  }

  async #draft(heard: Heard): Promise<Transcript | undefined> {
    if (heard.keepsUp || !this.#parts.quick.drafts) return undefined;
    const draft = await this.#parts.quick.draft(heard.utterance.sound(LONGEST_PARTIAL_MS), {
      ...DRAFTING,
      hint: this.#hint(heard),
    });
    this.#showPartial(heard, withoutName(draft.text, heard, this.#parts.name()));
    return draft;
  }

  #hint({ woken }: Heard): string | undefined {
    return woken ? `${this.#parts.name()}.` : undefined;
  }
}
