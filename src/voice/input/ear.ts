import { MIN_VOICED_FRAMES, VOICE_OFF, VOICE_ON } from '../../master/stt/speech-spans.ts';
import { isComplete, type Route } from '../../assistant/routing/router.ts';
import { FRAME_MS } from '../../protocol/constants.ts';
import type { Decoding, Transcript } from '../../protocol/worker.ts';
import { PATIENCE_MS, patienceFor } from './patience.ts';
import { Utterance, type Frame } from './utterance.ts';
import { afterName } from './wake-word.ts';

const LEAD_FRAMES = Math.round(500 / FRAME_MS);
const SHORTEST_WORD_MS = 290;
const LONGEST_MS = 60_000;
/** Transcribing starts this far into a pause, well before the pause is known to end the utterance. */
const READ_AT_MS = 60;
/** The larger recogniser can't be stopped at once, so it isn't started for a mere gap between words. */
const RECOGNISE_AT_MS = 190;
/** The name is looked for at the first pause of this length, or after this much speech. */
const SPOT_PAUSE_MS = 190;
const SPOT_AFTER_MS = 1300;
const PARTIAL_EVERY_MS = 1500;
const LONGEST_PARTIAL_MS = 6000;
/** A draft of longer speech is seldom sure of every word, and would only delay the larger recogniser. */
const LONGEST_DRAFT_MS = 5400;
/**
 * A draft is accepted when each word is likelier than not. A whole command needs less, since matching is evidence too.
 */
const SURE = { command: 0.2, other: 0.5 };

const SPOTTING = { windowSeconds: 4, maxTokens: 6 };
const DRAFTING = { windowSeconds: 5, maxTokens: 40 };

export type EarEvent<F extends Frame = Frame> =
  /** Someone has begun to speak to Jarvis, either by saying its name (`woken`) or while it was listening (`began`). */
  | { type: 'woken' | 'began' }
  | { type: 'partial'; text: string }
  /** The utterance may be over. `frames` includes the quiet around the speech, and `voiced` doesn't. */
  | { type: 'paused'; frames: F[]; voiced: F[] }
  /** The utterance is over, and only now may anything act on it. With no words it was noise, or the name alone. */
  | { type: 'ended'; text: string; woken: boolean; route: Route }
  | { type: 'failed'; error: unknown };

export interface EarParts<F extends Frame = Frame> {
  /** Gives undefined when there is no quick recogniser. */
  draft: (
    speech: Float32Array,
    decoding: Omit<Decoding, 'language'>,
  ) => Promise<Transcript> | undefined;
  recognise: (spans: Float32Array[], signal: AbortSignal, hint?: string) => Promise<string>;
  route: (text: string) => Promise<Route>;
  /** Checks for a whole answer to an open dialog, which needs as short a pause as an instant command. */
  isAnswer: (text: string) => boolean;
  /** Says how to treat speech that begins now. */
  mode: () => 'ignored' | 'wake_word' | 'request' | 'dictation';
  name: () => string;
  on: (event: EarEvent<F>) => void;
}

interface Reading {
  abort: AbortController;
  /** The larger recogniser starts this far into the pause. It is unset if that isn't needed or has started. */
  dueAtMs?: number;
  /** This is set once the words are known. */
  result?: { text: string; route: Route; patienceMs: number };
}

interface Heard<F extends Frame = Frame> {
  utterance: Utterance<F>;
  mode: ReturnType<EarParts['mode']>;
  woken: boolean;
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
    this.#heard?.reading?.abort.abort();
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
    else if (mode === 'wake_word' && (paused || utterance.ms >= SPOT_AFTER_MS))
      await this.#spot(heard);
    else if (mode === 'ignored' && (paused || utterance.ms >= LONGEST_MS)) this.reset();
  }

  #wait(frame: F): void {
    this.#lead = [...this.#lead.slice(-LEAD_FRAMES - MIN_VOICED_FRAMES), frame];
    this.#voiced = frame.chance >= (this.#voiced > 0 ? VOICE_OFF : VOICE_ON) ? this.#voiced + 1 : 0;
    if (this.#voiced < MIN_VOICED_FRAMES) return;
    this.#heard = { utterance: new Utterance(this.#lead), mode: this.#parts.mode(), woken: false };
    if (this.busy) this.#parts.on({ type: 'began' });
  }

  async #spot(heard: Heard): Promise<void> {
    const name = this.#parts.name();
    const draft = await this.#parts.draft(heard.utterance.sound(), {
      ...SPOTTING,
      hint: `${name}.`,
    });
    heard.woken = afterName(draft?.text ?? '', name) !== undefined;
    heard.mode = heard.woken ? 'request' : 'ignored';
    if (heard !== this.#heard) return;
    if (heard.woken) this.#parts.on({ type: 'woken' });
    else if (heard.utterance.quietMs >= SPOT_PAUSE_MS) this.reset();
  }

  async #follow(heard: Heard<F>): Promise<void> {
    const { utterance } = heard;
    const over = utterance.ms >= LONGEST_MS || this.key === 'released';
    if (utterance.quietMs === 0 && !over) {
      heard.reading?.abort.abort();
      heard.reading = undefined;
      if (utterance.ms % PARTIAL_EVERY_MS < FRAME_MS) await this.#draft(heard);
    } else if (!heard.reading) {
      if (over || utterance.quietMs >= READ_AT_MS) await this.#read(heard);
    }
    if (heard.reading?.dueAtMs && (over || utterance.quietMs >= heard.reading.dueAtMs))
      this.#recognise(heard, heard.reading);
    const result = heard.reading?.result;
    if (
      !result ||
      heard !== this.#heard ||
      !(over || (this.key === 'up' && utterance.quietMs >= result.patienceMs))
    )
      return;
    this.reset();
    this.#parts.on({ type: 'ended', text: result.text, route: result.route, woken: heard.woken });
  }

  /** Accepts the quick draft if it is confident, and otherwise schedules the larger recogniser. */
  async #read(heard: Heard<F>): Promise<void> {
    const reading: Reading = (heard.reading = { abort: new AbortController() });
    const { frames, voiced } = heard.utterance;
    this.#parts.on({ type: 'paused', frames, voiced });
    const dictating = heard.mode === 'dictation';
    const draft =
      heard.utterance.ms <= LONGEST_DRAFT_MS && !dictating ? await this.#draft(heard) : undefined;
    if (draft) {
      const { isCommand, ...result } = await this.#understand(heard, draft.text);
      const nameAlone = heard.woken && draft.text === '';
      if (nameAlone || draft.confidence >= SURE[isCommand ? 'command' : 'other']) {
        reading.result = result;
        return;
      }
    }
    // A breath, or words that trail off, will most likely be followed by more.
    const goesOn =
      draft &&
      (heard.utterance.ms < SHORTEST_WORD_MS ||
        patienceFor(draft.text, false) === PATIENCE_MS.trailing);
    reading.dueAtMs = goesOn ? PATIENCE_MS.complete : RECOGNISE_AT_MS;
  }

  #recognise(heard: Heard, reading: Reading): void {
    const { signal } = reading.abort;
    reading.dueAtMs = undefined;
    this.#parts
      .recognise(heard.utterance.spans(), signal, this.#hint(heard))
      .then((text) => this.#understand(heard, this.#withoutName(text, heard)))
      .then((result) => (reading.result = result))
      .catch((error: unknown) => {
        if (signal.aborted) return;
        this.reset();
        this.#parts.on({ type: 'failed', error });
      });
  }

  /** The words are routed here, since a whole command needs only a short pause. The request keeps the route. */
  async #understand(
    { mode }: Heard,
    text: string,
  ): Promise<NonNullable<Reading['result']> & { isCommand: boolean }> {
    if (mode === 'dictation')
      return { text, route: { to: 'model' }, isCommand: false, patienceMs: PATIENCE_MS.unsure };
    const route = await this.#parts.route(text);
    const isCommand = isComplete(route) || this.#parts.isAnswer(text);
    return { text, route, isCommand, patienceMs: patienceFor(text, isCommand || text === '') };
  }

  async #draft(heard: Heard): Promise<Transcript | undefined> {
    const draft = await this.#parts.draft(heard.utterance.sound(LONGEST_PARTIAL_MS), {
      ...DRAFTING,
      hint: this.#hint(heard),
    });
    const text = this.#withoutName(draft?.text ?? '', heard);
    if (text !== '' && heard === this.#heard) this.#parts.on({ type: 'partial', text });
    return draft && { ...draft, text };
  }

  #hint({ woken }: Heard): string | undefined {
    return woken ? `${this.#parts.name()}.` : undefined;
  }

  #withoutName(text: string, { mode, woken }: Heard): string {
    return mode === 'dictation' ? text : (afterName(text, this.#parts.name(), woken) ?? text);
  }
}
