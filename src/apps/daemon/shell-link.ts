import { addAbortListener } from 'node:events';
import { addAbortSignal, Readable } from 'node:stream';
import { abortable } from 'agent-harness';
import type { Chrome } from '../../computer-use/watch.ts';
import type { SoundServer } from '../../platform/sound/sound.ts';
import type { Confirm } from '../../policy/gate.ts';
import type { Sound, Sounded } from '../../protocol/audio.ts';
import type { ChromeReport } from '../../protocol/chrome.ts';
import type { Answer } from '../../protocol/requests.ts';
import type { AudioCommand, AudioReport, ToDaemon, ToShell } from '../../protocol/shell-channel.ts';
import { Problem } from '../../lib/errors.ts';
import type { EventStream } from '../../assistant/event-stream.ts';
import type { Audio } from '../../voice/output/voice.ts';

/** A Bluetooth headset can take seconds to switch to its microphone. */
const DEVICE_MS = 10_000;
/** The first drawing loads a page. */
const CHROME_MS = 5000;

const MICROPHONE_FAULTS = {
  missing: "I can't find a microphone. Plug one in, or choose one in the sound settings.",
  unavailable: "I can't open the microphone. Check the sound settings.",
  lost: 'The microphone stopped. Check that it is plugged in, and try again.',
};

type Answered = Extract<ToDaemon, { type: 'answer' | 'shown' | 'chrome' }>;

interface SoundNews {
  desktop: { sound: Pick<SoundServer, 'follow'> };
  events: Pick<EventStream, 'emit'>;
}

interface Capture {
  opened: PromiseWithResolvers<string>;
  frames: Readable;
  stall: NodeJS.Timeout;
}

/** The time of day can be set, and so can't order events for longer than a message takes. */
function onSteadyClock<Timed extends { at: number }>(timed: Timed): Timed {
  return { ...timed, at: timed.at - Date.now() + performance.now() };
}

/** The shell's microphone, speaker, dialog and chrome, as the daemon uses them. */
export class ShellLink implements Audio {
  readonly #send: (message: ToShell) => void;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  readonly #showing = new Map<number, (() => void) | undefined>();
  readonly #sounding = new Map<number, (stretch: Sounded) => void>();
  readonly #drawing = new Map<number, (report: ChromeReport) => void>();
  /** For each sound that is queued, the timer that notices a speaker that doesn't play. */
  readonly #stalls = new Set<NodeJS.Timeout>();
  #capture: Capture | undefined;
  #prompt: boolean | undefined;
  #paused = false;
  #nextId = 0;
  /** When all the sound that has been sent should have played. */
  #playsUntil = 0;

  constructor(send: (message: ToShell) => void) {
    this.#send = send;
  }

  receive(message: AudioReport | Answered): void {
    switch (message.type) {
      case 'answer':
        return this.#waiting.get(message.id)?.(message.answer);
      case 'shown':
        return this.#showing.get(message.id)?.();
      case 'chrome':
        return this.#drawing.get(message.id)?.(message.report);
      case 'sounded':
        return this.#sounding.get(message.id)?.(onSteadyClock(message.stretch));
      case 'played':
        this.#sounding.delete(message.id);
        return this.#waiting.get(message.id)?.('no');
      case 'microphone_opened':
        return this.#capture?.opened.resolve(message.device);
      case 'microphone_failed':
        this.#capture?.frames.destroy(new Problem(MICROPHONE_FAULTS[message.cause]));
        return;
      case 'frames':
        this.#capture?.stall.refresh();
        this.#capture?.frames.push(message.frames.map(onSteadyClock));
    }
  }

  readonly confirm: Confirm = async (confirmation, signal, onShown) => {
    const id = this.#nextId++;
    this.#showing.set(id, onShown);
    this.#send({ type: 'confirm', id, confirmation });
    return this.#replyTo(id, signal).finally(() => {
      this.#showing.delete(id);
      this.#send({ type: 'withdraw', id });
    });
  };

  readonly chrome: Chrome = {
    draw: (view) => {
      const id = this.#nextId++;
      const report = new Promise<ChromeReport>((resolve) => this.#drawing.set(id, resolve));
      this.#send({ type: 'draw_chrome', id, view });
      return abortable(report, AbortSignal.timeout(CHROME_MS)).finally(() =>
        this.#drawing.delete(id),
      );
    },
    hide: () => {
      this.#send({ type: 'hide_chrome' });
    },
  };

  async openMicrophone(signal: AbortSignal): ReturnType<Audio['openMicrophone']> {
    const opened = Promise.withResolvers<string>();
    const frames = addAbortSignal(
      signal,
      new Readable({ objectMode: true, read: () => undefined }),
    );
    const stall = setTimeout(() => frames.destroy(new Problem(MICROPHONE_FAULTS.lost)), DEVICE_MS);
    const capture = (this.#capture = { opened, frames, stall });
    frames.on('error', opened.reject).on('close', () => {
      clearTimeout(stall);
      if (this.#capture !== capture) return;
      this.#capture = undefined;
      this.#audio({ type: 'close_microphone' });
    });
    this.#audio({ type: 'pace', prompt: this.#prompt ?? true });
    this.#audio({ type: 'open_microphone' });
    return { device: await opened.promise, frames };
  }

  pace(prompt: boolean): void {
    if (prompt !== this.#prompt) this.#audio({ type: 'pace', prompt: (this.#prompt = prompt) });
  }

  cue(sound: Sound): void {
    this.#audio({ type: 'cue', sound });
  }

  pause(paused: boolean): void {
    this.#audio({ type: 'pause', paused: (this.#paused = paused) });
    // The time of a pause isn't the speaker's fault.
    if (!paused) for (const watch of this.#stalls) watch.refresh();
  }

  async play(
    sound: Sound,
    signal: AbortSignal,
    onSounded: (stretch: Sounded) => void,
  ): Promise<void> {
    if (signal.aborted) return;
    const id = this.#nextId++;
    // Kept past an abort, since the last report says how far the sound got.
    this.#sounding.set(id, onSounded);
    const now = performance.now();
    this.#playsUntil = Math.max(now, this.#playsUntil) + (1000 * sound.samples.length) / sound.rate;
    const hush = (): void => {
      this.#playsUntil = 0;
      this.#audio({ type: 'hush' });
    };
    using _ = addAbortListener(signal, hush);
    this.#audio({ type: 'play', id, sound });
    const stalled = Promise.withResolvers<never>();
    const watch = setTimeout(
      () => {
        if (this.#paused) watch.refresh();
        else stalled.reject(new Problem("The speaker doesn't play. Check the sound settings."));
      },
      this.#playsUntil - now + DEVICE_MS,
    );
    this.#stalls.add(watch);
    try {
      await Promise.race([this.#replyTo(id, signal).catch(() => undefined), stalled.promise]);
    } catch (error) {
      hush();
      this.#audio({ type: 'reopen_speaker' });
      throw error;
    } finally {
      clearTimeout(watch);
      this.#stalls.delete(watch);
    }
  }

  /** Chromium doesn't notice by itself that the sound server is a new one. */
  followSoundServer({ desktop, events }: SoundNews, signal: AbortSignal): void {
    desktop.sound
      .follow(signal, () => {
        this.#send({ type: 'reconnect_sound' });
        const text = 'The sound server restarted, and I have reconnected.';
        events.emit({ type: 'notice', level: 'info', text });
      })
      // Without pactl, nothing tells of it.
      .catch(() => undefined);
  }

  #audio(command: AudioCommand): void {
    this.#send({ type: 'audio', command });
  }

  #replyTo(id: number, signal: AbortSignal): Promise<Answer> {
    const reply = new Promise<Answer>((resolve) => this.#waiting.set(id, resolve));
    return abortable(reply, signal).finally(() => this.#waiting.delete(id));
  }
}
