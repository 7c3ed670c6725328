import type { Desktop } from '../desktop/desktop.ts';
import type { Master } from '../master/master.ts';
import type { Captured } from '../protocol/audio.ts';
import { FRAME_MS } from '../protocol/constants.ts';
import type { AssistantEvent } from '../protocol/events.ts';
import type { Settings } from '../settings/schema.ts';
import { explain } from '../system/errors.ts';
import { answerIn } from '../voice/answers.ts';
import { Ear, type EarEvent, type EarParts } from '../voice/ear.ts';
import { EchoGuard, isOwnVoice } from '../voice/echo.ts';
import { parseIntent } from '../voice/intents.ts';
import { Microphone, type Filtered } from './microphone.ts';
import type { Status } from './status.ts';
import type { Audio, Voice } from './voice.ts';

/** Why Jarvis listens with no need of its name, and how long it waits for speech to begin. */
const WAIT_MS = {
  request: 8000,
  follow_up: 5000,
  afterthought: 1500,
  answer: Infinity,
  dictation: 15_000,
};
export type Attention = keyof typeof WAIT_MS;

/** Sound that dies this soon after Jarvis falls silent was its echo, whatever the recogniser makes of the scrap. */
const ECHO_MS = 450;

/** All that a person says in so short a time. */
const isCurt = (text: string): boolean =>
  parseIntent(text) !== undefined || answerIn(text) === 'no';

export interface Words {
  text: string;
  attention: Attention | undefined;
  /** Jarvis's own voice was sounding at some point of it. */
  overlapped: boolean;
}

export interface HearingParts {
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
  readonly #ear: Ear;
  #echo = new EchoGuard();
  #attention: { kind: Attention; leftMs: number } | undefined;
  /** The utterance under way. */
  #speech: { attention: Attention | undefined; overlapped: boolean; voicedMs: number } | undefined;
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

  readonly #filter = (frame: Captured): Filtered => {
    const { samples, admitted } = this.#echo.filter(frame, this.busy);
    const overlapped = frame.played > 0;
    return {
      samples,
      overlapped,
      admitted: !overlapped || this.busy || (admitted && this.#parts.settings.current.barge_in),
    };
  };

  readonly #onFrame = async (
    { samples, admitted, overlapped }: Filtered,
    chance: number,
  ): Promise<void> => {
    this.#played = overlapped;
    if (this.#speech) {
      this.#speech.overlapped ||= this.#played;
      if (chance > 0.5) this.#speech.voicedMs += FRAME_MS;
    }
    await this.#ear.push({ samples, chance: admitted ? chance : 0 });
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

  readonly #onEar = (event: EarEvent): void => {
    const { voice, emit, onSpeech } = this.#parts;
    if (event.type === 'failed') this.#onFault(event.error);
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

  #onEnded({ text, woken }: { text: string; woken: boolean }): void {
    const { voice, emit, onWords } = this.#parts;
    const { attention, overlapped = false, voicedMs = 0 } = this.#speech ?? {};
    const echo =
      overlapped &&
      ((!woken && voicedMs < ECHO_MS && !isCurt(text)) ||
        (text !== '' && isOwnVoice(text, voice.lately)));
    if (overlapped) this.#echo.learn(echo);
    if (echo && this.#echo.halfDuplex) {
      emit({
        type: 'notice',
        level: 'info',
        text: 'I hear my own voice here, so use the hotkey to interrupt me.',
      });
    }
    this.#ear.key = 'up';
    if (text !== '' && !echo) {
      if (this.attention !== 'dictation' && this.attention !== 'answer')
        this.#attention = undefined;
      else if (this.#attention) this.#attention.leftMs = WAIT_MS[this.#attention.kind];
      onWords({ text, attention, overlapped });
    } else if (woken && !echo) this.attend('request');
    this.#speech = undefined;
    voice.resume();
    this.refresh();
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
