import { setImmediate as letOthersRun } from 'node:timers/promises';
import { dot } from './similarity.ts';
import { featuresOf } from './word-evidence.ts';

export interface Embedded {
  text: string;
  /** With no vector, only the words count. */
  vector?: Float32Array;
}

/** Gives the logarithm of each label's odds. */
export type LogOdds = (request: Embedded) => ReadonlyMap<string, number>;

// These numbers were chosen by how well requests that are not among the examples were classified.
const EPOCHS = 5;
const VECTOR_RATE = 3;
const WORD_RATE = 5;
/** A label that is this near to right for an example has nothing to learn from it. */
const NEGLIGIBLE = 0.003;
/** Stepping through the examples by a prime mixes the labels, in the same order every time. */
const STRIDE = 7919;
/** Training takes a few tenths of a second, which is too long to hold up speech for. */
const STEPS_AT_ONCE = 200;

/** Trains a logistic regression on the examples. It is trained when needed, so a new tool needs only its examples. */
export async function trainClassifier(
  examples: readonly (Embedded & { label: string })[],
): Promise<LogOdds> {
  const labels = [...new Set(examples.map(({ label }) => label))];
  const width = examples[0]?.vector?.length ?? 0;
  const ofVector = labels.map(() => new Float32Array(width));
  const rows = examples.map((one) => ({ ...one, words: featuresOf(one.text) }));
  const ofWord = new Map(
    [...new Set(rows.flatMap(({ words }) => words))].map((word) => [
      word,
      new Float32Array(labels.length),
    ]),
  );
  const oddsOf = (vector: Float32Array | undefined, words: string[]): number[] => {
    const known = words.flatMap((word) => ofWord.get(word) ?? []);
    return ofVector.map((weights, label) => {
      const fromWords = known.reduce((sum, row) => sum + (row[label] ?? 0), 0);
      return dot(weights, vector) + fromWords / Math.sqrt(words.length || 1);
    });
  };

  const steps = EPOCHS * rows.length;
  for (let step = 0; step < steps; step++) {
    if (step % STEPS_AT_ONCE === 0) await letOthersRun();
    const row = rows[(step * STRIDE) % rows.length];
    if (!row) continue;
    const { vector, words } = row;
    const odds = oddsOf(vector, words);
    const total = logOfSum(odds);
    ofVector.forEach((weights, label) => {
      const miss = Number(labels[label] === row.label) - Math.exp((odds[label] ?? 0) - total);
      const change = miss * (1 - step / steps);
      if (Math.abs(change) < NEGLIGIBLE) return;
      for (let at = 0; at < width; at++)
        weights[at] = (weights[at] ?? 0) + VECTOR_RATE * change * (vector?.[at] ?? 0);
      for (const word of words) {
        const cells = ofWord.get(word);
        if (cells)
          cells[label] = (cells[label] ?? 0) + (WORD_RATE * change) / Math.sqrt(words.length);
      }
    });
  }
  return ({ text, vector }) => {
    const odds = oddsOf(vector, featuresOf(text));
    return new Map(labels.map((label, at) => [label, odds[at] ?? 0]));
  };
}

/** Adds up numbers that are given as logarithms. */
export function logOfSum(logarithms: number[]): number {
  const top = Math.max(...logarithms);
  return top + Math.log(logarithms.reduce((sum, one) => sum + Math.exp(one - top), 0));
}
