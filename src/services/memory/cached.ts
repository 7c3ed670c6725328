const MAX_TEXTS = 5000;

/** Keeps a function's latest answers, since the same notes are looked at before each reply. */
export function cached<T>(answerFor: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    const known = answers.get(text);
    if (known !== undefined) return known;
    if (answers.size >= MAX_TEXTS) answers.clear();
    const answer = answerFor(text);
    answers.set(text, answer);
    return answer;
  };
}
