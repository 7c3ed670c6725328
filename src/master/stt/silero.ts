import { Tensor, type InferenceSession } from 'onnxruntime-node';
import { FRAME, HEARING_RATE } from '../../protocol/constants.ts';
import { floatsOf, openSession, zeros } from '../onnx/session.ts';

/** The model wants each frame preceded by the end of the one before. */
const OVERLAP = 64;

/** Gives the chance of speech in each whole frame, and remembers what it has heard. */
export type VoiceStream = (samples: Float32Array) => Promise<number[]>;

export class Silero {
  readonly #session: InferenceSession;

  private constructor(session: InferenceSession) {
    this.#session = session;
  }

  static async load(path: string): Promise<Silero> {
    return new Silero(await openSession(path, 1));
  }

  stream(): VoiceStream {
    const window = new Float32Array(OVERLAP + FRAME);
    const input = new Tensor(window, [1, window.length]);
    const sr = new Tensor(BigInt64Array.of(BigInt(HEARING_RATE)), []);
    let state = zeros(2, 1, 128);
    return async (samples) => {
      const chances: number[] = [];
      for (let at = 0; at + FRAME <= samples.length; at += FRAME) {
        window.copyWithin(0, FRAME).set(samples.subarray(at, at + FRAME), OVERLAP);
        const { output, stateN } = await this.#session.run({ input, state, sr });
        state = stateN ?? state;
        chances.push(floatsOf(output)[0] ?? 0);
      }
      return chances;
    };
  }
}
