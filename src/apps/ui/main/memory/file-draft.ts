export interface FileDraft {
  text: string;
  /** The file held this when the user began to type. Saving merges whatever has changed since. */
  was: string;
}

/** A forgotten fact mustn't live on in a draft. A line that the user has edited is their own, and stays. */
export function withoutLostLines({ text, was }: FileDraft, current: string): FileDraft {
  const linesOf = (whole: string): Set<string> => new Set(whole.split('\n'));
  const lost = linesOf(was).intersection(linesOf(text)).difference(linesOf(current));
  const without = (whole: string): string =>
    whole
      .split('\n')
      .filter((line) => line.trim() === '' || !lost.has(line))
      .join('\n');
  return { text: without(text), was: without(was) };
}
