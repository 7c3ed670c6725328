// Tells whether a sound is a copy of another, by the ripple that a voice's pitch leaves in the spectrum.
// Loudness alone can't, since any two short words rise and fall alike. The ripple outlasts a loudspeaker and a room.

/** Both sounds must be at this rate. */
export const LIKENESS_RATE = 8000;
const WINDOW = 512;
const HOP = 128;
const HOP_MS = (1000 * HOP) / LIKENESS_RATE;
/** These bins cover 190 to 2,500 Hz, which a small loudspeaker can play and where harmonics stand out. */
const [FIRST_BIN, LAST_BIN] = [12, 160];
/** The spectrum's outline, which any speaker of the same word shares, is averaged over this many bins each way. */
const OUTLINE_BINS = 10;
/** Each part of this many windows is placed by itself, since the delay drifts and speech is paused. */
const PART = 60;
/** In a room, a sound rings on. This share of its power is left after each hop. */
const RINGING = 0.7;
const SILENT = 1e-4;

const HANN = Float64Array.from(
  { length: WINDOW },
  (_, at) => Math.sin((Math.PI * at) / WINDOW) ** 2,
);
const COSINES = Float64Array.from(HANN, (_, at) => Math.cos((2 * Math.PI * at) / WINDOW));
const SINES = Float64Array.from(HANN, (_, at) => -Math.sin((2 * Math.PI * at) / WINDOW));

/** A sound that scores `same` or more is a copy, and one that scores below `other` clearly isn't. */
export const LIKENESS = { same: 0.6, other: 0.48 };

export interface Likeness {
  /** The score runs from 0 for unrelated sounds to 1 for a perfect copy. */
  score: number;
  /** The copy came this much later than the original. */
  delayMs: number;
  /** The gain is the copy's level as a share of the original's. */
  gain: number;
}

interface Slice {
  level: number;
  /** The ripple is a vector of length 1. A silent slice has none. */
  ripple?: Float32Array;
}

/**
 * `played` begins `leadMs` before `heard` does, and delays from 0 to that are tried. Quiet in `heard` counts too:
 * a word isn't an echo if the words around it didn't come back.
 */
export function likenessOf(heard: Float32Array, played: Float32Array, leadMs: number): Likeness {
  const copy = spectraOf(heard).map(sliceOf);
  const original = spectraOf(played);
  const dry = compare(copy, original.map(sliceOf), leadMs);
  if (dry.score >= LIKENESS.same) return dry;
  const ringing = compare(copy, withRinging(original).map(sliceOf), leadMs);
  // The gain is measured against the sound as it was played.
  return ringing.score > dry.score
    ? { ...ringing, gain: ringing.gain / Math.sqrt(1 - RINGING) }
    : dry;
}

function compare(copy: Slice[], original: Slice[], leadMs: number): Likeness {
  // Parts are of equal length, since a short one at the end would match by chance.
  const size = Math.ceil(copy.length / Math.max(1, Math.floor(copy.length / PART)));
  let [matched, total] = [0, 0];
  let best = { weighted: 0, delayMs: 0, gain: 0 };
  for (let from = 0; from < copy.length; from += size) {
    const part = copy.slice(from, from + size);
    const found = place(part, original.slice(from), leadMs);
    const weight = Math.sqrt(energyOf(part));
    matched += weight * found.score;
    total += weight;
    if (weight * found.score > best.weighted) best = { ...found, weighted: weight * found.score };
  }
  return { score: total > 0 ? matched / total : 0, delayMs: best.delayMs, gain: best.gain };
}

function place(part: Slice[], original: Slice[], leadMs: number): Likeness {
  const energy = energyOf(part);
  let best = { score: 0, delayMs: 0, gain: 0 };
  for (let shift = 0; shift * HOP_MS <= leadMs; shift++) {
    const source = original.slice(shift, shift + part.length);
    const sum = source.reduce((sum, { level, ripple }, at) => {
      const other = part[at];
      return sum + level * (other?.level ?? 0) * dot(ripple, other?.ripple);
    }, 0);
    if (sum <= 0) continue;
    const sourceEnergy = energyOf(source);
    const score = sum / Math.sqrt(energy * sourceEnergy);
    if (score > best.score)
      best = { score, delayMs: leadMs - shift * HOP_MS, gain: Math.sqrt(energy / sourceEnergy) };
  }
  return best;
}

function energyOf(slices: Slice[]): number {
  return slices.reduce((sum, { level }) => sum + level * level, 0);
}

function dot(one: Float32Array | undefined, other: Float32Array | undefined): number {
  if (!one || !other) return 0;
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += (one[at] ?? 0) * (other[at] ?? 0);
  return sum;
}

function spectraOf(samples: Float32Array): Float32Array[] {
  const count = Math.max(0, Math.floor((samples.length - WINDOW) / HOP) + 1);
  return Array.from({ length: count }, (_, at) => {
    const window = samples.subarray(at * HOP, at * HOP + WINDOW);
    if (window.every((sample) => sample === 0)) return new Float32Array(LAST_BIN - FIRST_BIN);
    return spectrumOf(window).subarray(FIRST_BIN);
  });
}

function withRinging(spectra: Float32Array[]): Float32Array[] {
  let last: Float32Array | undefined;
  return spectra.map(
    (sizes) =>
      (last = sizes.map((size, bin) => Math.sqrt(size ** 2 + RINGING * (last?.[bin] ?? 0) ** 2))),
  );
}

function sliceOf(sizes: Float32Array): Slice {
  const level = Math.sqrt(dot(sizes, sizes));
  if (level < SILENT) return { level: 0 };
  // Higher harmonics are weaker but fix the pitch more exactly, and the root keeps any one from deciding alone.
  const roots = sizes.map((size, bin) => Math.sqrt(size * (FIRST_BIN + bin)));
  const sums = new Float64Array(roots.length + 1);
  for (let bin = 0; bin < roots.length; bin++) sums[bin + 1] = (sums[bin] ?? 0) + (roots[bin] ?? 0);
  const ripple = roots.map((root, bin) => {
    const low = Math.max(0, bin - OUTLINE_BINS);
    const high = Math.min(roots.length, bin + OUTLINE_BINS + 1);
    return root - ((sums[high] ?? 0) - (sums[low] ?? 0)) / (high - low);
  });
  const length = Math.sqrt(dot(ripple, ripple));
  return { level, ripple: length > 0 ? ripple.map((value) => value / length) : undefined };
}

/** Gives the magnitude of each frequency in one window, using a fast Fourier transform. */
function spectrumOf(samples: Float32Array): Float32Array {
  const [real, imaginary] = [new Float64Array(WINDOW), new Float64Array(WINDOW)];
  for (let at = 0, reversed = 0; at < WINDOW; at++) {
    real[reversed] = (samples[at] ?? 0) * (HANN[at] ?? 0);
    let bit = WINDOW >> 1;
    for (; reversed & bit; bit >>= 1) reversed ^= bit;
    reversed |= bit;
  }
  for (let half = 1; half < WINDOW; half *= 2) {
    for (let even = 0; even < WINDOW; even++) {
      if (even & half) continue;
      const odd = even + half;
      const turn = ((even & (half - 1)) * WINDOW) / (2 * half);
      const cosine = COSINES[turn] ?? 0;
      const sine = SINES[turn] ?? 0;
      const x = (real[odd] ?? 0) * cosine - (imaginary[odd] ?? 0) * sine;
      const y = (real[odd] ?? 0) * sine + (imaginary[odd] ?? 0) * cosine;
      real[odd] = (real[even] ?? 0) - x;
      imaginary[odd] = (imaginary[even] ?? 0) - y;
      real[even] = (real[even] ?? 0) + x;
      imaginary[even] = (imaginary[even] ?? 0) + y;
    }
  }
  const sizes = new Float32Array(LAST_BIN);
  for (let bin = 0; bin < LAST_BIN; bin++)
    sizes[bin] = Math.sqrt((real[bin] ?? 0) ** 2 + (imaginary[bin] ?? 0) ** 2);
  return sizes;
}
