import {
  featurerOf,
  softmaxOf,
  termsOf,
  type FeatureSpace,
  type Weights,
} from '../../src/assistant/routing/classifier.ts';
import { digestOf, seeded, type Example } from './phrases.ts';

export interface Embedded extends Example {
  embedding: Float32Array;
}

// These numbers were chosen by how well a held-out quarter of the phrases' lines was classified.
const EPOCHS = 12;
const FIRST_RATE = 0.5;
/** A word is seen far less often than the embedding, so its weight moves this much faster. */
const WORD_RATE = 4;
/** This share of an example's words is hidden each time, as real requests are full of words that no phrase has. */
const HIDDEN_SHARE = 0.25;
/** A term from fewer lines than this would only be learned by heart. */
const LEAST_LINES = 2;
/** The length of a typical centred embedding. The words of a request have a length of at most one. */
const EMBEDDING_LENGTH = 1.5;
/** A label that is this unlikely for an example has nothing to learn from it. */
const NEGLIGIBLE = 1e-4;

/** Trains by stochastic gradient descent, in an order that is fixed by a seed. */
export function train(examples: Embedded[]): Weights {
  const labels = [...new Set(examples.map(({ label }) => label))].sort();
  const space = spaceOf(examples);
  const featuresOf = featurerOf(space);
  const rows = examples.map(({ embedding, words, label }) => ({
    features: featuresOf(embedding, words),
    answer: labels.indexOf(label),
  }));
  const width = labels.length;
  const matrix = new Float32Array((space.centre.length + space.terms.length) * width);
  const biases = new Float64Array(width);
  const isWord = (at: number): boolean => at >= space.centre.length;
  const random = seeded('order');
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = FIRST_RATE * (1 - epoch / EPOCHS);
    const shuffled = rows.map((row) => ({ row, key: random() })).sort((a, b) => a.key - b.key);
    for (const { features: whole, answer } of shuffled.map(({ row }) => row)) {
      const values = whole.values.map((value, at) =>
        isWord(at) && random() < HIDDEN_SHARE ? 0 : value,
      );
      const features = { indices: whole.indices, values };
      softmaxOf(features, matrix, biases).forEach((chance, label) => {
        const error = chance - Number(label === answer);
        if (Math.abs(error) < NEGLIGIBLE) return;
        biases[label] = (biases[label] ?? 0) - 0.1 * rate * error;
        features.indices.forEach((feature, at) => {
          const cell = feature * width + label;
          matrix[cell] =
            (matrix[cell] ?? 0) - rate * (isWord(at) ? WORD_RATE : 1) * error * (values[at] ?? 0);
        });
      });
    }
  }
  const step = rounded(matrix.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) / 126);
  const bytes = Int8Array.from(matrix, (weight) => Math.round(weight / step));
  return {
    phrases: digestOf(examples),
    labels,
    ...space,
    matrix: Buffer.from(bytes.buffer).toString('base64'),
    step,
    biases: Array.from(biases, (bias) => rounded(bias)),
  };
}

function spaceOf(examples: Embedded[]): FeatureSpace {
  const units = examples.map(({ embedding }) => {
    const length = Math.hypot(...embedding);
    return embedding.map((value) => value / length);
  });
  const mean = (values: number[]): number => values.reduce((sum, one) => sum + one) / values.length;
  const centre = Array.from(units[0] ?? [], (_, at) =>
    rounded(mean(units.map((unit) => unit[at] ?? 0))),
  );
  const lengths = units.map((unit) =>
    Math.hypot(...centre.map((one, at) => (unit[at] ?? 0) - one)),
  );

  const linesOf = new Map<string, Set<string>>();
  for (const { words, source } of examples)
    for (const term of termsOf(words))
      linesOf.set(term, (linesOf.get(term) ?? new Set()).add(source));
  const lines = new Set(examples.map(({ source }) => source)).size;
  const kept = [...linesOf].filter(([, { size }]) => size >= LEAST_LINES);
  return {
    centre,
    spread: rounded(EMBEDDING_LENGTH / mean(lengths)),
    terms: kept.map(([term]) => term),
    rarity: kept.map(([, { size }]) => rounded(1 + Math.log(lines / size), 3)),
  };
}

function rounded(value: number, digits = 4): number {
  return Number(value.toPrecision(digits));
}
