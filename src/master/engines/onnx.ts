import { availableParallelism } from 'node:os';
import { InferenceSession, Tensor } from 'onnxruntime-node';

/** These models are small: more threads than this only add waiting. */
const MAX_THREADS = 6;

export function openSession(path: string, threads = MAX_THREADS): Promise<InferenceSession> {
  return InferenceSession.create(path, {
    intraOpNumThreads: Math.min(threads, availableParallelism()),
    logSeverityLevel: 3,
    // Otherwise the threads spin on after each run, and take the cores from the other workers.
    extra: { session: { force_spinning_stop: '1' } },
  });
}

export function floatsOf(tensor: Tensor | undefined): Float32Array {
  if (tensor?.data instanceof Float32Array) return tensor.data;
  throw new Error('The model gave an output of the wrong kind.');
}

export function zeros(...shape: number[]): Tensor {
  return new Tensor(new Float32Array(shape.reduce((a, b) => a * b)), shape);
}
