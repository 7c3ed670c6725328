import { availableParallelism } from 'node:os';
import { InferenceSession, Tensor } from 'onnxruntime-node';

/** These models are small: more threads than this only add waiting. */
const MAX_THREADS = 6;

export function openSession(path: string, threads = MAX_THREADS): Promise<InferenceSession> {
  return InferenceSession.create(path, {
    intraOpNumThreads: Math.min(threads, availableParallelism()),
    logSeverityLevel: 3,
    // Inputs differ in length, so a plan of memory for one is no use for the next.
    enableMemPattern: false,
    // A thread that spins while it waits takes a core from the one that it waits for.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });
}

export function floatsOf(tensor: Tensor | undefined): Float32Array {
  if (tensor?.data instanceof Float32Array) return tensor.data;
  throw new Error('The model gave an output of the wrong kind.');
}

export function zeros(...shape: number[]): Tensor {
  return new Tensor(new Float32Array(shape.reduce((a, b) => a * b)), shape);
}
