import { setTimeout as sleep } from 'node:timers/promises';
import { peakOf } from '../../lib/audio/samples.ts';
import type { SoundServer } from '../../platform/sound/sound.ts';
import type { Master } from '../../master/master.ts';
import type { Captured } from '../../protocol/audio.ts';
import { FRAME_MS } from '../../protocol/constants.ts';
import { VoiceDetector } from './voice-detector.ts';
import type { Audio } from '../audio.ts';

const RETRY_MS = 1000;
/** This level is far below the noise of any real microphone. */
const DIGITAL_SILENCE = 1e-6;
const DEAD_AFTER_MS = 7500;

export interface Filtered {
  samples: Float32Array;
  captured: Captured;
  /** This is true when the frame may be treated as the user's voice. */
  admitted: boolean;
  /** This is true when the frame may hold an echo of Jarvis's voice. */
  overlapped: boolean;
}

export interface MicrophoneParts {
  audio: Audio;
  master: Pick<Master, 'detectVoice'>;
  sound: Pick<SoundServer, 'defaultSourceChanged'>;
  onSilent: (text: string) => void;
  onOpen: (device: string) => void;
  /** Picks the sound to listen to. */
  filter: (frame: Captured) => Filtered;
  onFrame: (frame: Filtered, chance: number) => Promise<void>;
  /** After a fault, the microphone keeps trying to open for as long as it is wanted. */
  onFault: (error: unknown) => void;
}

/** Keeps the microphone open while it is wanted, and reopens it when the device fails or changes. */
export class Microphone {
  readonly #parts: MicrophoneParts;
  #wanted: AbortController | undefined;
  #device = '';
  #silentMs = 0;
  /** This is true while frames are arriving. */
  live = false;
  /** This is true while Jarvis listens only for the wake word. */
  idle = false;

  constructor(parts: MicrophoneParts) {
    this.#parts = parts;
  }

  /** Gives a warning for the user if the microphone has delivered nothing but zeros for a while. */
  get silence(): string | undefined {
    return this.#silentMs < DEAD_AFTER_MS
      ? undefined
      : `The microphone "${this.#device}" is silent. Check that it isn't muted.`;
  }

  want(wanted: boolean): void {
    if (wanted === (this.#wanted !== undefined)) return;
    this.#wanted?.abort();
    this.live = false;
    this.#wanted = wanted ? new AbortController() : undefined;
    if (this.#wanted) void this.#keepOpen(this.#wanted.signal);
  }

  async #keepOpen(signal: AbortSignal): Promise<void> {
    const report = (error: unknown): void => {
      if (signal.aborted) return;
      this.live = false;
      this.#parts.onFault(error);
    };
    while (!signal.aborted) {
      await this.#listen(signal).catch(report);
      await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  async #listen(wanted: AbortSignal): Promise<void> {
    const { audio, master, sound, onOpen, filter, onFrame, onSilent } = this.#parts;
    const over = new AbortController();
    const signal = AbortSignal.any([wanted, over.signal]);
    // The sound server moves a stream whose device has gone, even to a monitor, and Chromium doesn't notice.
    sound.defaultSourceChanged(signal).then(over.abort.bind(over), () => undefined);
    const detector = new VoiceDetector(master);
    let [opened, doubted] = [false, true];
    try {
      const { device, frames } = await audio.openMicrophone(signal);
      [this.#device, this.#silentMs] = [device, 0];
      for await (const captured of frames) {
        const batch = captured.map(filter);
        const chances = await detector.chancesOf(
          batch.map(({ samples }) => samples),
          this.idle,
        );
        for (const [at, frame] of batch.entries()) {
          signal.throwIfAborted();
          this.live = true;
          if (!opened) onOpen(device);
          opened = true;
          this.#silentMs = peakOf(frame.samples) > DIGITAL_SILENCE ? 0 : this.#silentMs + FRAME_MS;
          // A noise gate gives zeros too, so a device that has once given a signal isn't reported unasked.
          if (doubted && this.silence) onSilent(this.silence);
          doubted &&= this.#silentMs > 0 && !this.silence;
          await onFrame(frame, chances[at] ?? 0);
        }
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      over.abort();
    }
  }
}
