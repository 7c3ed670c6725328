/** A sequence of words, slots and choices between further sequences. */
export type Pattern = (string | { slot: string } | Pattern[])[];

/** Each slot with the words that it took, in order. */
export type Filled = [slot: string, text: string][];

export function compile(rule: string, phrases: Record<string, string>): Pattern {
  const expand = (text: string): string =>
    text.replace(/<(\w+)>/g, (_, name: string) => `(${expand(phrases[name] ?? '')})`);
  const tokens = expand(rule).match(/[()[\]|]|[^\s()[\]|]+/g) ?? [];
  const choices = (): Pattern[] => {
    const options: Pattern[] = [[]];
    for (let token; (token = tokens.shift()) && !')]'.includes(token);) {
      if (token === '|') options.push([]);
      else if (token === '(') options.at(-1)?.push(choices());
      else if (token === '[') options.at(-1)?.push([[], ...choices()]);
      else options.at(-1)?.push(token.startsWith('{') ? { slot: token.slice(1, -1) } : token);
    }
    return options;
  };
  return [choices()];
}

/** Every way in which the pattern takes all of the words. */
export function* matches(
  [first, ...rest]: Pattern,
  words: string[],
  filled: Filled = [],
): Generator<Filled> {
  if (first === undefined) {
    if (words.length === 0) yield filled;
  } else if (typeof first === 'string') {
    if (words[0] === first) yield* matches(rest, words.slice(1), filled);
  } else if (Array.isArray(first)) {
    for (const option of first) yield* matches([...option, ...rest], words, filled);
  } else {
    for (let taken = 1; taken <= words.length; taken++) {
      yield* matches(rest, words.slice(taken), [
        ...filled,
        [first.slot, words.slice(0, taken).join(' ')],
      ]);
    }
  }
}
