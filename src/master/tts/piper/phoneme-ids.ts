/**
 * Gives the ids that a Piper voice takes for a sentence in IPA. A voice that was trained with vowel clusters, such as
 * "a" and "ɪ", has one id for each cluster, and Piper takes the longest that fits.
 */
export function phonemeIds(
  ipa: string,
  idsOf: Record<string, number[]>,
  vowelClusters: string[][],
): number[] {
  const clusters = vowelClusters
    .map((vowels) => vowels.join(''))
    .sort((one, other) => other.length - one.length);
  const phonemes: string[] = [];
  for (let rest = ipa.normalize('NFD'); rest !== '';) {
    const phoneme =
      clusters.find((cluster) => cluster && rest.startsWith(cluster)) ?? rest.charAt(0);
    if (phoneme in idsOf) phonemes.push(phoneme);
    rest = rest.slice(phoneme.length);
  }
  // Piper marks the start with ^, padding with _ and the end with $.
  const symbols = [...['^', ...phonemes].flatMap((symbol) => [symbol, '_']), '$'];
  return symbols.flatMap((symbol) => idsOf[symbol] ?? []);
}
