import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Places } from '../../lib/places.ts';
import type { Intent, IntentContext, Said } from '../../skills/intent.ts';
import { classifierOf, Weights, type Classify } from './classifier.ts';
import { isForTheModel } from './for-the-model.ts';
import type { Recognised } from './grammar.ts';

/** A wrong command is worse than a slow one, so a family of intents must be this likely to act. */
const SURE = 0.8;
/** With only a hint to back the classifier up, the intent itself must be this likely. */
const SURE_WITH_NO_KEYWORD = 0.9;
/** A parser that has understood every word is strong evidence by itself. */
const SURE_WHEN_STRICT = 0.55;
/** Below this, a sibling is no reading of the request at all, whatever its parser says. */
const CONCEIVABLE = 0.01;

type Learned = NonNullable<Intent['learned']>;

/** Gives the chance of each intent, or nothing when the embedder isn't there to ask. */
export type Chances = (words: string) => Promise<ReadonlyMap<string, number> | undefined>;

/** The weights are read at the first request, so they cost a start nothing. */
export function trainedChances(
  { app }: Pick<Places, 'app'>,
  embed: (words: string) => Promise<Float32Array | undefined>,
): Chances {
  let loading: Promise<Classify> | undefined;
  const load = async (): Promise<Classify> =>
    classifierOf(
      Weights.parse(JSON.parse(await readFile(join(app, 'dist', 'router.json'), 'utf8'))),
    );
  return async (words) => {
    const [classify, embedding] = await Promise.all([(loading ??= load()), embed(words)]);
    return embedding && classify(embedding, words);
  };
}

/** Tells whether a request has a keyword or a hint of an intent. */
export function mayBe({ keywords, hints }: Learned, { words }: Said): boolean {
  return keywords.test(words) || (hints?.test(words) ?? false);
}

/** Finds the intent of a request that no exact rule matches. The classifier picks a family, and its parsers pick the intent. */
export async function recogniseLearned(
  said: Said,
  intents: ReadonlyMap<string, Intent>,
  chancesOf: Chances,
  context: IntentContext,
): Promise<Recognised | undefined> {
  if (isForTheModel(said)) return undefined;
  const known = [...intents].flatMap(([name, { learned }]) =>
    learned ? { name, family: learned.family ?? name, learned } : [],
  );
  const named = known.filter(({ learned }) => mayBe(learned, said));
  const chances = named.length > 0 ? await chancesOf(said.words) : undefined;
  if (!chances) return undefined;
  const chanceOf = ({ name }: { name: string }): number => chances.get(name) ?? 0;
  const chanceOfFamily = (family: string): number =>
    known.reduce((sum, one) => sum + (one.family === family ? chanceOf(one) : 0), 0);
  const isSure = ({ name, family, learned }: (typeof known)[number]): boolean =>
    learned.keywords.test(said.words)
      ? chanceOfFamily(family) >= (learned.isStrict ? SURE_WHEN_STRICT : SURE)
      : chanceOf({ name }) >= SURE_WITH_NO_KEYWORD;
  const candidates = named
    .filter((one) => chanceOf(one) >= CONCEIVABLE && isSure(one))
    .sort((a, b) => chanceOf(b) - chanceOf(a));
  for (const { name, learned } of candidates) {
    const slots = await learned.read(said, context);
    if (slots) return { intent: name, slots };
  }
  return undefined;
}
