import type { OnnxGraph } from '../../onnx/graph.ts';

const WINDOW = 400;
const HOP = 160;
const BINS = WINDOW / 2 + 1;
const NYQUIST = 8000;

/** Adds Whisper's log-mel front end: [1, 1, samples] at 16 kHz to [1, mels, samples / 160]. */
export function logMel(graph: OnnxGraph, samples: string, mels: number): string {
  const basis = graph.constant(fourierBasis(), [2 * BINS, 1, WINDOW]);
  const pads = [WINDOW / 2, WINDOW / 2 - HOP];
  const spectrum = graph.op('Conv', [samples, basis], { strides: [HOP], pads });
  const filters = graph.constant(melFilters(mels), [mels, 2 * BINS]);
  const energy = graph.op('MatMul', [filters, graph.op('Mul', [spectrum, spectrum])]);
  const natural = graph.op('Log', [graph.op('Max', [energy, graph.scalar(1e-10)])]);
  const log = graph.op('Mul', [natural, graph.scalar(Math.LOG10E)]);
  const floor = graph.op('Sub', [graph.op('ReduceMax', [log]), graph.scalar(8)]);
  const scaled = graph.op('Mul', [graph.op('Max', [log, floor]), graph.scalar(0.25)]);
  return graph.op('Add', [scaled, graph.scalar(1)]);
}

/** Gives Hann-windowed cosines and then sines, because a convolution with them is a short-time Fourier transform. */
function fourierBasis(): Float32Array {
  return Float32Array.from({ length: 2 * BINS * WINDOW }, (_, index) => {
    const row = Math.floor(index / WINDOW);
    const phase = (2 * Math.PI * (index % WINDOW)) / WINDOW;
    const wave = row < BINS ? Math.cos(row * phase) : Math.sin((row - BINS) * phase);
    return (wave * (1 - Math.cos(phase))) / 2;
  });
}

/** Gives Slaney's triangles, each written twice so that it sums the squared cosine and sine parts. */
function melFilters(mels: number): Float32Array {
  const logStep = Math.log(6.4) / 27;
  const top = 15 + Math.log(NYQUIST / 1000) / logStep;
  const edge = (index: number): number => {
    const mel = (top * index) / (mels + 1);
    return mel < 15 ? (mel * 200) / 3 : 1000 * Math.exp(logStep * (mel - 15));
  };
  return Float32Array.from({ length: mels * 2 * BINS }, (_, index) => {
    const band = Math.floor(index / (2 * BINS));
    const hertz = ((index % BINS) * NYQUIST) / (BINS - 1);
    const [low, peak, high] = [edge(band), edge(band + 1), edge(band + 2)];
    const height = Math.min((hertz - low) / (peak - low), (high - hertz) / (high - peak));
    return (Math.max(0, height) * 2) / (high - low);
  });
}
