/** One example with a word is weak evidence, so each word counts as also seen this often with no label. */
const DOUBT = 1.5;
/** These are lost when a request is cut into lower-case words, and they tell which inputs a call needs. */
const MARKS = {
  '<path>': /~\//,
  '<folder>': /\b(desktop|documents|downloads|pictures|videos)\b/i,
  '<place>': /\b(in|for|at) (?!\w+day\b)\p{Lu}/u,
  '<day>': /\b(\w+day|tomorrow|tonight|week|weekend|morning|afternoon|evening)\b/i,
  '<time>': /\d:\d\d|\d ?[ap]\.?m\b|\b(noon|midnight|o['’]clock|half past|quarter (past|to))\b/i,
  '<duration>': /\b(sec(ond)?|min(ute)?|hour)s?\b/i,
};

/**
 * Tells how much a request's words point to each label. Embeddings go mostly by topic, and miss that
 * "remember", "where is" or "Wikipedia" decides which tool is meant.
 */
export function wordEvidence(
  examples: readonly (readonly [label: string, text: string])[],
): (request: string) => ReadonlyMap<string, number> {
  const labelsOf = Map.groupBy(
    examples.flatMap(([label, text]) => featuresOf(text).map((feature) => ({ feature, label }))),
    ({ feature }) => feature,
  );
  return (request) => {
    const evidence = new Map<string, number>();
    for (const feature of featuresOf(request)) {
      const seen = labelsOf.get(feature) ?? [];
      for (const [label, { length }] of Map.groupBy(seen, (one) => one.label))
        evidence.set(label, (evidence.get(label) ?? 0) + (length / (seen.length + DOUBT)) ** 2);
    }
    return evidence;
  };
}

/** What a file or a page is called says nothing about what to do with it. */
export function withoutNames(text: string): string {
  return text
    .replace(/https?:\/\/\S+/g, 'the web page')
    .replace(/(?<![@\w.-])[\w.-]+\.(?:com|org|net|gov|edu|io|uk|de|eu)\b\S*/gi, 'the website')
    .replace(/(?:~?\/\S*\/)?[\w-]+\.(?!com\b|org\b|net\b)[a-z][a-z\d]{1,3}\b/gi, 'the file')
    .replace(/[.?!]+$/, '');
}

/** Gives the words, the pairs of words and the marks. All numbers count as one word. */
export function featuresOf(text: string): string[] {
  const words = (
    withoutNames(text)
      .toLowerCase()
      .match(/\p{L}+|\d+/gu) ?? []
  ).map((word) => word.replace(/^\d+$/, '0').replace(/(?<=\p{L}{3})s$/u, ''));
  const pairs = words.map((word, index) => `${words[index - 1] ?? '^'} ${word}`);
  const marks = Object.entries(MARKS).flatMap(([mark, pattern]) =>
    pattern.test(text) ? mark : [],
  );
  return [...new Set([...words, ...pairs, `${words.at(-1) ?? ''} $`, ...marks])];
}
