import { join } from 'node:path';
import { Tensor, type InferenceSession } from 'onnxruntime-node';
import { floatsOf, openSession, zeros } from '../../onnx/session.ts';
import type { ParakeetShape } from './files.ts';

/** Holds what the model makes of the tokens so far. It is never changed, so a decoder can go back to an earlier one. */
export type Prediction = Readonly<Record<string, Tensor>>;

export interface Scores {
  /** The last token is the blank, which means that the frame has nothing more to say. */
  tokens: Float32Array;
  /** These are the scores of moving on by 0, 1, 2 and more frames. */
  durations: Float32Array;
}

/** A decoder needs only this of the model. */
export interface Transducer<State = Prediction, Frame = Float32Array> {
  /** With no earlier state, it starts a text. */
  predict(token: number, earlier?: State): Promise<State>;
  score(frame: Frame, state: State): Promise<Scores>;
}

export async function loadTransducer(folder: string, shape: ParakeetShape): Promise<Transducer> {
  // A step is too short to be worth waking a second thread.
  const open = (name: string): Promise<InferenceSession> => openSession(join(folder, name), 1);
  const [predictor, joint] = [await open('predictor.onnx'), await open('joint.onnx')];
  const memories = predictor.inputNames.filter((name) => name.startsWith('past.'));
  const empty = zeros(1, shape.decoderWidth);
  return {
    predict: (token, earlier) =>
      predictor.run({
        token: new Tensor(Int32Array.of(token)),
        ...Object.fromEntries(
          memories.map((name) => [name, earlier?.[name.replace('past.', 'next.')] ?? empty]),
        ),
      }),
    async score(frame, { text = empty }) {
      const outputs = await joint.run({ frame: new Tensor(frame, [1, frame.length]), text });
      const scores = floatsOf(outputs.scores);
      return {
        tokens: scores.subarray(0, shape.blank + 1),
        durations: scores.subarray(shape.blank + 1),
      };
    },
  };
}
