import { concatenate, peakOf } from '../audio/samples.ts';
import type { Sound } from '../protocol/audio.ts';
import { HEARING_RATE } from '../protocol/constants.ts';
import { Problem } from '../system/errors.ts';
import { hear, OPENED } from './listening.ts';

export interface OpenMicrophone {
  device: string;
  /** The microphone closes when this is left, or when the signal that opened it fires. */
  frames: AsyncIterable<Float32Array>;
}

/** Gathers sound until the user has finished speaking. Gives nothing if they never began. */
export async function recordUtterance(
  { device, frames }: OpenMicrophone,
  detectVoice: (samples: Float32Array, fresh: boolean) => Promise<number[]>,
): Promise<Sound | undefined> {
  const heard: Float32Array[] = [];
  let state = OPENED;
  for await (const frame of frames) {
    const [chance = 0] = await detectVoice(frame, heard.length === 0);
    heard.push(frame);
    state = hear(state, { chance, peak: peakOf(frame) });
    if (state.phase !== 'ended') continue;
    if (state.heard === 'dead_microphone') {
      throw new Problem(`The microphone "${device}" is silent. Check that it isn't muted.`);
    }
    if (state.heard === 'speech') return { samples: concatenate(heard), rate: HEARING_RATE };
    break;
  }
  return undefined;
}
