import { setTimeout as sleep } from 'node:timers/promises';
import { peakOf } from '../audio/samples.ts';
import type { Master } from '../master/master.ts';
import type { Captured } from '../protocol/audio.ts';
import { FRAME_MS } from '../protocol/constants.ts';
import { Problem } from '../system/errors.ts';
import { VoiceDetector } from '../voice/voice-detector.ts';
import type { Audio } from './voice.ts';

const RETRY_MS = 1000;
/** Far below the noise of any real microphone. */
const DIGITAL_SILENCE = 1e-6;
const DEAD_AFTER_MS = 7500;

export interface Filtered {
  samples: Float32Array;
  /** Whether it can be taken for the user. */
  admitted: boolean;
  overlapped: boolean;
}

export interface MicrophoneParts {
  audio: Audio;
  master: Pick<Master, 'detectVoice'>;
  onOpen: (device: string) => void;
  /** Picks the sound to listen to. */
  filter: (frame: Captured) => Filtered;
  onFrame: (frame: Filtered, chance: number) => Promise<void>;
  /** It goes on trying for as long as it is wanted. */
  onFault: (error: unknown) => void;
}

/** Open while it is wanted, whatever happens to the device. */
export class Microphone {
  readonly #parts: MicrophoneParts;
  #wanted: AbortController | undefined;
  /** Whether frames are arriving. */
  live = false;

  constructor(parts: MicrophoneParts) {
    this.#parts = parts;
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

  async #listen(signal: AbortSignal): Promise<void> {
    const { audio, master, onOpen, filter, onFrame, onFault } = this.#parts;
    const { device, frames } = await audio.openMicrophone(signal);
    const detector = new VoiceDetector(master);
    let [silentMs, opened] = [0, false];
    for await (const captured of frames) {
      const batch = captured.map(filter);
      const chances = await detector.chancesOf(batch.map(({ samples }) => samples));
      for (const [at, frame] of batch.entries()) {
        signal.throwIfAborted();
        this.live = true;
        if (!opened) onOpen(device);
        opened = true;

        // Once it has given a signal, or been reported, a device is never called silent again.
        silentMs = peakOf(frame.samples) > DIGITAL_SILENCE ? -Infinity : silentMs + FRAME_MS;
        if (silentMs >= DEAD_AFTER_MS) {
          silentMs = -Infinity;
          onFault(new Problem(`The microphone "${device}" is silent. Check that it isn't muted.`));
        }
        await onFrame(frame, chances[at] ?? 0);
      }
    }
  }
}
