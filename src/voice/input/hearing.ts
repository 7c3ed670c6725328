import type { Period } from '../../lib/audio/periods.ts';
import { levelOf } from '../../lib/audio/samples.ts';
import type { Desktop } from '../../platform/desktop.ts';
import type { Master } from '../../master/master.ts';
import type { Captured } from '../../protocol/audio.ts';
import { FRAME_MS } from '../../protocol/constants.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import type { Settings } from '../../settings/schema.ts';
import { explain } from '../../lib/errors.ts';
import { answerIn } from '../../assistant/routing/answers.ts';
import { Ear, type EarEvent, type EarParts } from './ear.ts';
import { EchoGuard } from './echo.ts';
import type { Grammar } from '../../assistant/routing/grammar.ts';
import { LateEcho } from './late-echo.ts';
import { LIKENESS, type Likeness } from './likeness.ts';
import { ECHO_WINDOW_MS, isOwnSpeech, type Heard } from './own-words.ts';
import { Microphone, type Filtered } from './microphone.ts';
import type { Status } from '../../assistant/status.ts';
import type { Audio, Voice } from '../output/speaker.ts';

/** Why Jarvis listens with no need of its name, and how long it waits for speech to begin. */
const WAIT_MS = {
  request: 8000,
  follow_up: 5000,
  afterthought: 1500,
  answer: Infinity,
  dictation: 15_000,
};
export type Attention = keyof typeof WAIT_MS;

/** A late echo is turned down this far, or the recogniser would read it with the words that follow. */
const MASKED = 0.001;
/** By then the recogniser is at work, and comparing the sound holds nothing up. */
const COMPARE_AFTER_MS = 15;

type Frame = Filtered & { chance: number };

/** An utterance, as of its last pause. */
interface Paused extends Period {
  likeness: () => Likeness;
}

export interface Words extends Heard {
  attention: Attention | undefined;
}

export interface HearingParts {
  grammar: Pick<Grammar, 'match'>;
  audio: Audio;
  master: Master;
  desktop: Desktop;
  voice: Voice;
  status: Status;
  settings: { readonly current: Settings };
  name: () => string;
  isCommand: (text: string) => Promise<boolean>;
  emit: (event: AssistantEvent) => void;
  /** Someone is speaking to Jarvis, or is about to. */
  onSpeech: () => void;
  onWords: (words: Words) => void;
}

/** When the microphone is open, and which speech is meant for Jarvis. */
export class Hearing {
  readonly #parts: HearingParts;
  readonly #microphone: Microphone;
  readonly #ear: Ear<Frame>;
  readonly #lateEcho: LateEcho;
  #echo = new EchoGuard();
  #attention: { kind: Attention; leftMs: number } | undefined;
  /** The utterance under way. */
  #speech: { attention: Attention | undefined; overlapped: boolean; voicedMs: number } | undefined;
  #paused: Paused | undefined;
  #leaveListening: (() => void) | undefined;
  #played = false;
  #holds = 0;
  #muted = false;
  #metered = false;
  #device = '';
  #fault = '';

  constructor(parts: HearingParts) {
    const { audio, master, name, isCommand } = parts;
    this.#parts = parts;
    this.#lateEcho = new LateEcho((period) => parts.voice.played.peakDuring(period));
    this.#ear = new Ear({
      draft: (speech, decoding) => (master.drafts ? master.draft(speech, decoding) : undefined),
      recognise: master.recognise.bind(master),
      mode: this.#mode,
      on: this.#onEar,
      isCommand,
      name,
    });
    this.#microphone = new Microphone({
      audio,
      master,
      sound: parts.desktop.sound,
      onSilent: (text) => {
        if (!this.#attention) parts.emit({ type: 'notice', level: 'problem', text });
      },
      onOpen: this.#onOpen,
      filter: this.#filter,
      onFrame: this.#onFrame,
      onFault: this.#onFault,
    });
  }

  get attention(): Attention | undefined {
    return this.#attention?.kind;
  }

  get busy(): boolean {
    return this.#ear.busy;
  }

  set muted(muted: boolean) {
    this.#muted = muted;
    if (muted) this.stop();
    else this.refresh();
  }

  /** Keeps the microphone open for a meter. */
  set metered(metered: boolean) {
    this.#metered = metered;
    this.#fault = '';
    this.refresh();
  }

  /** For hold-to-talk. */
  set key(key: Ear['key']) {
    this.#ear.key = key === 'released' && !this.busy ? 'up' : key;
  }

  attend(kind: Attention): void {
    if (this.#muted) return;
    this.#attention = { kind, leftMs: WAIT_MS[kind] };
    if (kind === 'request' || kind === 'dictation') {
      if (!this.busy) this.#ear.reset();
      this.#fault = '';
      this.#parts.emit({ type: 'attending', dictation: kind === 'dictation' });
      if (this.#microphone.live) this.#parts.voice.cue('listening');
      this.#parts.onSpeech();
    }
    this.refresh();
  }

  /** Ends this kind of attention, if it is the one. An utterance under way goes on. */
  release(kind: Attention): void {
    if (this.attention === kind) this.#attention = undefined;
    this.refresh();
  }

  /** Keeps the microphone open for a spoken turn, so that the user can speak over it. */
  hold(): Disposable {
    this.#holds++;
    this.refresh();
    return {
      [Symbol.dispose]: () => {
        this.#holds--;
        this.refresh();
      },
    };
  }

  /** Drops whatever is being said. */
  stop(): void {
    this.#ear.reset();
    this.#ear.key = 'up';
    this.#attention = this.#speech = undefined;
    this.#parts.voice.resume();
    this.refresh();
  }

  /** Brings the microphone and the state in line with all of the above, and with the settings. */
  refresh(): void {
    const { settings, status, audio } = this.#parts;
    const engaged =
      this.#attention !== undefined ||
      this.#speech !== undefined ||
      this.#holds > 0 ||
      this.#metered;
    this.#microphone.want(!this.#muted && (engaged || settings.current.wake_word));
    this.#microphone.idle = !engaged;
    audio.pace(engaged);
    const kind = this.#speech ? this.#speech.attention : this.attention;
    const shown = this.#speech
      ? kind !== 'answer'
      : kind !== undefined && kind !== 'answer' && kind !== 'afterthought';
    if (shown === (this.#leaveListening !== undefined)) return;
    const leave = this.#leaveListening;
    this.#leaveListening = () => undefined;
    this.#leaveListening = shown ? status.enter('listening') : undefined;
    leave?.();
  }

  readonly #mode: EarParts['mode'] = () => {
    if (this.attention === 'dictation') return 'dictation';
    const conversing = this.#holds > 0 && this.#parts.settings.current.barge_in;
    if (this.#attention || conversing || this.#parts.voice.speaking) return 'request';
    return this.#parts.settings.current.wake_word ? 'wake_word' : 'ignored';
  };

  readonly #onOpen = (device: string): void => {
    if (device !== this.#device) this.#echo = new EchoGuard();
    this.#device = device;
    this.#ear.reset();
    // Only now, or the first word would be spoken into a microphone that isn't yet there.
    if (this.attention === 'request' || this.attention === 'dictation')
      this.#parts.voice.cue('listening');
    else if (this.#fault !== '')
      this.#parts.emit({ type: 'notice', level: 'info', text: 'The microphone is back.' });
    this.#fault = '';
  };

  readonly #filter = (captured: Captured): Filtered => {
    const overlapped = captured.played > 0;
    const hasFinished = overlapped && this.#parts.voice.played.hadFinished(captured.at);
    const { samples, admitted } = this.#echo.filter(captured, {
      userSpeaks: this.busy,
      hasFinished,
    });
    const late = this.#lateEcho.judge(captured.at, levelOf(captured.samples));
    if (late === 'echo' && !this.busy) {
      const masked = samples.map((sample) => sample * MASKED);
      return { captured, samples: masked, overlapped: true, admitted: false };
    }
    // A question may always be interrupted with its answer.
    const mayCutIn =
      hasFinished || this.#parts.settings.current.barge_in || this.attention === 'answer';
    return {
      captured,
      samples,
      overlapped: overlapped || late !== 'none',
      admitted: !overlapped || this.busy || (admitted && mayCutIn),
    };
  };

  readonly #onFrame = async (frame: Filtered, chance: number): Promise<void> => {
    const { admitted, overlapped } = frame;
    this.#played = overlapped;
    if (this.#speech) {
      this.#speech.overlapped ||= this.#played;
      if (chance > 0.5) this.#speech.voicedMs += FRAME_MS;
    }
    await this.#ear.push({ ...frame, chance: admitted ? chance : 0 });
    if (
      !this.#attention ||
      this.busy ||
      this.#ear.key === 'held' ||
      (this.#attention.leftMs -= FRAME_MS) > 0
    )
      return;
    const { silence } = this.#microphone;
    if (silence && (this.attention === 'request' || this.attention === 'dictation')) {
      this.#onFault(silence);
      return;
    }
    if (this.attention === 'request')
      this.#parts.emit({ type: 'notice', level: 'info', text: "I didn't hear anything." });
    if (this.attention !== 'afterthought') this.#parts.voice.cue('done');
    this.#attention = undefined;
    this.refresh();
  };

  readonly #onEar = (event: EarEvent<Frame>): void => {
    const { voice, emit, onSpeech } = this.#parts;
    if (event.type === 'failed') this.#onFault(event.error);
    else if (event.type === 'paused') this.#onPaused(event);
    else if (event.type === 'ended') this.#onEnded(event);
    else if (event.type === 'partial') {
      onSpeech();
      if (!this.#speech?.overlapped && this.#speech?.attention !== 'answer') emit(event);
    } else {
      // Only paused, since it may yet prove to be a cough or an echo.
      voice.pause();
      this.#speech = { attention: this.attention, overlapped: this.#played, voicedMs: 0 };
      if (event.type === 'woken') emit({ type: 'attending', dictation: false });
      this.refresh();
      onSpeech();
    }
  };

  #onPaused({ frames, voiced }: { frames: Frame[]; voiced: Frame[] }): void {
    const { played } = this.#parts.voice;
    const plain = (some: Frame[]): Captured[] => some.map(({ captured }) => captured);
    let known: Likeness | undefined;
    const likeness = (): Likeness => (known ??= played.likenessTo(plain(voiced), plain(frames)));
    const from = voiced[0]?.captured.at ?? -Infinity;
    this.#paused = { from, to: (voiced.at(-1)?.captured.at ?? from) + FRAME_MS, likeness };
    setTimeout(likeness, COMPARE_AFTER_MS).unref();
  }

  #onEnded({ text, woken }: { text: string; woken: boolean }): void {
    const { voice, onWords } = this.#parts;
    if (!this.#paused) throw new Error('An utterance ended without a pause.');
    const { from, to } = this.#paused;
    const likeness = this.#paused.likeness();
    this.#paused = undefined;
    const heard = { text, from, to, likeness: likeness.score };
    const echo = this.#judgeEcho(heard, woken, likeness);
    this.#ear.key = 'up';
    if (text !== '' && !echo) {
      if (this.attention !== 'dictation' && this.attention !== 'answer')
        this.#attention = undefined;
      else if (this.#attention) this.#attention.leftMs = WAIT_MS[this.#attention.kind];
      onWords({ ...heard, attention: this.#speech?.attention });
    } else if (woken && !echo) this.attend('request');
    this.#speech = undefined;
    voice.resume();
    this.refresh();
  }

  /** Gives whether the utterance was Jarvis's own voice, and learns from it what echo to expect. */
  #judgeEcho(heard: Heard, woken: boolean, likeness: Likeness): boolean {
    const { voice, emit, name } = this.#parts;
    const { overlapped = false, voicedMs = 0 } = this.#speech ?? {};
    const answer = answerIn(heard.text);
    const echo = isOwnSpeech({
      heard: woken ? { ...heard, text: `${name()} ${heard.text}` } : heard,
      said: voice.played.saidDuring({ from: heard.from - ECHO_WINDOW_MS, to: heard.to }),
      isCurt:
        this.#parts.grammar.match(heard.text) !== undefined ||
        answer === 'no' ||
        (answer === 'yes' && this.attention === 'answer'),
      voicedInEchoMs: overlapped && !woken ? voicedMs : undefined,
    });
    // The first late echo is no failure of the guard, which couldn't have expected it.
    const isNews = echo && likeness.score >= LIKENESS.other && this.#lateEcho.learn(likeness);
    if (!overlapped || isNews) return echo;
    this.#echo.learn(echo);
    if (echo && this.#echo.halfDuplex) {
      emit({
        type: 'notice',
        level: 'info',
        text: 'I hear my own voice here, so use the hotkey to interrupt me.',
      });
    }
    return echo;
  }

  /** Told once, and aloud only to someone who is waiting to be heard. */
  readonly #onFault = (error: unknown): void => {
    const text = explain(error);
    const asked =
      this.attention === 'request' || this.attention === 'dictation' || this.#speech !== undefined;
    const known = text === this.#fault;
    this.#fault = text;
    if (asked) void this.#parts.voice.say(text);
    if (asked || !known) this.#parts.emit({ type: 'notice', level: 'problem', text });
    this.stop();
  };
}
