/** A pattern is a sequence of words, slots and choices between further sequences. */
export type Pattern = (string | { slot: string } | Pattern[])[];

/** This lists each slot with the words that it took, in order. */
export type Filled = [slot: string, text: string][];

export function compile(rule: string, fragments: Record<string, string>): Pattern {
  const expand = (text: string): string =>
    text.replace(/<(\w+)>/g, (_, name: string) => {
      const fragment = fragments[name];
      if (fragment === undefined) throw new Error(`The rule "${rule}" uses an unknown <${name}>.`);
      return `(${expand(fragment)})`;
    });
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

export function slotsIn(pattern: Pattern): string[] {
  return pattern.flatMap((part) => {
    if (typeof part === 'string') return [];
    return Array.isArray(part) ? part.flatMap(slotsIn) : [part.slot];
  });
}

/** Yields every way in which the pattern takes all of the words. */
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
