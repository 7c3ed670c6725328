import type { OnnxGraph } from '../onnx/graph.ts';

const WINDOW = 400;
const HOP = 160;
const NYQUIST = 8000;

export interface Spectrogram {
  mels: number;
  /** The window is padded to this length for its Fourier transform. */
  transformLength: number;
  /** A symmetric Hann window ends at zero, and a periodic one a sample before that. */
  window: 'symmetric' | 'periodic';
}

/** Adds the energy in each mel band: [1, 1, samples] at 16 kHz to [1, mels, samples / 160]. */
export function melEnergy(graph: OnnxGraph, samples: string, spectrogram: Spectrogram): string {
  const { mels, transformLength } = spectrogram;
  const bins = transformLength / 2 + 1;
  const basis = graph.constant(fourierBasis(bins, spectrogram), [2 * bins, 1, WINDOW]);
  const pads = [WINDOW / 2, WINDOW / 2 - HOP];
  const spectrum = graph.op('Conv', [samples, basis], { strides: [HOP], pads });
  const filters = graph.constant(melFilters(mels, bins), [mels, 2 * bins]);
  return graph.op('MatMul', [filters, graph.op('Mul', [spectrum, spectrum])]);
}

/** Gives Hann-windowed cosines and then sines, because a convolution with them is a short-time Fourier transform. */
function fourierBasis(bins: number, { transformLength, window }: Spectrogram): Float32Array {
  const period = window === 'periodic' ? WINDOW : WINDOW - 1;
  return Float32Array.from({ length: 2 * bins * WINDOW }, (_, index) => {
    const row = Math.floor(index / WINDOW);
    const turn = 2 * Math.PI * (index % WINDOW);
    const phase = ((row % bins) * turn) / transformLength;
    return ((row < bins ? Math.cos(phase) : Math.sin(phase)) * (1 - Math.cos(turn / period))) / 2;
  });
}

/** Gives Slaney's triangles, each written twice so that it sums the squared cosine and sine parts. */
function melFilters(mels: number, bins: number): Float32Array {
  const logStep = Math.log(6.4) / 27;
  const top = 15 + Math.log(NYQUIST / 1000) / logStep;
  const edge = (index: number): number => {
    const mel = (top * index) / (mels + 1);
    return mel < 15 ? (mel * 200) / 3 : 1000 * Math.exp(logStep * (mel - 15));
  };
  return Float32Array.from({ length: mels * 2 * bins }, (_, index) => {
    const band = Math.floor(index / (2 * bins));
    const hertz = ((index % bins) * NYQUIST) / (bins - 1);
    const [low, peak, high] = [edge(band), edge(band + 1), edge(band + 2)];
    const height = Math.min((hertz - low) / (peak - low), (high - hertz) / (high - peak));
    return (Math.max(0, height) * 2) / (high - low);
  });
}
