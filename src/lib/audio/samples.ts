import type { Sound } from '../../protocol/audio.ts';

/** The filter has this many zero crossings on each side. */
const LOBES = 12;
const TABLE_STEPS = 256;

/** The filter is a Hann-windowed sinc, from its centre outwards. */
const KERNEL = Float32Array.from({ length: LOBES * TABLE_STEPS + 1 }, (_, index) => {
  const x = (Math.PI * index) / TABLE_STEPS;
  return index === 0 ? 1 : ((Math.sin(x) / x) * (1 + Math.cos(x / LOBES))) / 2;
});

export function resample({ samples, rate }: Sound, target: number): Float32Array {
  if (rate === target) return samples;
  const step = rate / target;
  // Going down, the filter widens so that it cuts what the new rate can't hold.
  const cutoff = Math.min(1, 1 / step);
  const reach = LOBES / cutoff;
  const output = new Float32Array(Math.floor(samples.length / step));
  for (let index = 0; index < output.length; index++) {
    const centre = index * step;
    const last = Math.min(samples.length - 1, centre + reach);
    let sum = 0;
    for (let at = Math.max(0, Math.ceil(centre - reach)); at <= last; at++) {
      const weight = KERNEL[Math.round(Math.abs(at - centre) * cutoff * TABLE_STEPS)] ?? 0;
      sum += (samples[at] ?? 0) * weight;
    }
    output[index] = sum * cutoff;
  }
  return output;
}

export function concatenate(pieces: readonly Float32Array[]): Float32Array {
  const whole = new Float32Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

export function peakOf(samples: Float32Array): number {
  return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
}

/** Gives the root of the mean square. */
export function levelOf(samples: Float32Array): number {
  return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}

/** Maps a level to a meter's scale, which runs from 0 to 1 over 50 dB. */
export function loudnessOf(level: number): number {
  return Math.max(0, 1 + (20 * Math.log10(level)) / 50);
}
