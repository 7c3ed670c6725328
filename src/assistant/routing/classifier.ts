// A logistic regression over a request's embedding and its words. scripts/router trains it with these same features.
import { z } from 'zod';

/** Requests with this label go to the model. */
export const NONE = 'none';

export const Weights = z.object({
  /** This digest of the training phrases shows when the weights are out of date. */
  phrases: z.string(),
  labels: z.array(z.string()),
  /** An embedding is centred by subtracting this mean, and then scaled to a typical length. */
  centre: z.array(z.number()),
  spread: z.number(),
  terms: z.array(z.string()),
  /** Holds the inverse document frequency of each term, so that rare words count for more. */
  rarity: z.array(z.number()),
  /** Signed bytes in base64, with a row for each feature and a column for each label. `step` is the value of one. */
  matrix: z.string(),
  step: z.number(),
  biases: z.array(z.number()),
});
export type Weights = z.infer<typeof Weights>;

export type FeatureSpace = Pick<Weights, 'centre' | 'spread' | 'terms' | 'rarity'>;

/** Most features are zero, so only the others are listed. */
export interface Features {
  indices: number[];
  values: number[];
}

/** Gives the words and the pairs of words. All numbers count as one word, and the start and the end are marked. */
export function termsOf(words: string): string[] {
  const tokens = words.replace(/\d[\d:.]*/g, '0').match(/[\p{L}\p{N}]+|[-+*/=^$£€°]/gu) ?? [];
  const pairs = ['<', ...tokens].map((token, at) => `${token} ${tokens[at] ?? '>'}`);
  return [...new Set([...tokens, ...pairs])];
}

export function featurerOf(
  space: FeatureSpace,
): (embedding: Float32Array, words: string) => Features {
  const { centre, spread, terms, rarity } = space;
  const positions = new Map(terms.map((term, at) => [term, at]));
  const rarest = rarity.reduce((most, one) => Math.max(most, one), 0);
  return (embedding, words) => {
    const all = termsOf(words).map((term) => positions.get(term));
    const known = all.filter((at) => at !== undefined);
    // Unknown words count towards the length, so a request that is mostly unknown gets little from its one keyword.
    const length = Math.hypot(...all.map((at) => (at === undefined ? rarest : (rarity[at] ?? 0))));
    const size = Math.hypot(...embedding);
    return {
      indices: [...centre.keys(), ...known.map((at) => centre.length + at)],
      values: [
        ...centre.map((mean, at) => ((embedding[at] ?? 0) / size - mean) * spread),
        ...known.map((at) => (rarity[at] ?? 0) / length),
      ],
    };
  };
}

/** Gives the chance of each label. */
export function softmaxOf(
  { indices, values }: Features,
  matrix: Float32Array,
  biases: ArrayLike<number>,
): Float64Array {
  const scores = Float64Array.from(biases);
  const width = scores.length;
  for (let at = 0; at < indices.length; at++) {
    const row = (indices[at] ?? 0) * width;
    const value = values[at] ?? 0;
    for (let label = 0; label < width; label++)
      scores[label] = (scores[label] ?? 0) + value * (matrix[row + label] ?? 0);
  }
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  const sum = odds.reduce((total, one) => total + one);
  return odds.map((one) => one / sum);
}

export type Classify = (embedding: Float32Array, words: string) => Map<string, number>;

export function classifierOf(weights: Weights): Classify {
  const bytes = new Int8Array(Buffer.from(weights.matrix, 'base64'));
  const matrix = Float32Array.from(bytes, (byte) => byte * weights.step);
  const featuresOf = featurerOf(weights);
  return (embedding, words) => {
    const chances = softmaxOf(featuresOf(embedding, words), matrix, weights.biases);
    return new Map(weights.labels.map((label, at) => [label, chances[at] ?? 0]));
  };
}
