/** `npm run soak` runs these files at full length. The tests run the same ones short. */
export const LONG = process.env.SOAK === 'long';

export function report(line) {
  if (LONG) console.log(line);
}

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed = Number(process.env.SEED ?? 1)) {
  let state = (seed * 1_000_003) % 2_147_483_647;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
