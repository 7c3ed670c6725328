import { z } from 'zod';
import { ILLNESS } from './topics.ts';
import { hasAllWords, isOnlyFunctionWords, spacedPartOf } from './unspaced.ts';
import { aboutSamePerson, sentencesOf, shareOf, stemOf, stemsOf } from './wording.ts';

/** Records a fact that is being forgotten: the words that named it, and all that the user agreed to erase. */
export const Forgotten = z.object({
  query: z.string(),
  lines: z.array(z.string()),
  /** A record that an earlier version left unfinished has no turns. */
  turns: z.array(z.string()).optional(),
  reminders: z.array(z.object({ id: z.string(), label: z.string() })).default([]),
});
export type Forgotten = z.infer<typeof Forgotten>;

const COMMON = new Set(
  `red blue green black white yellow grey gray brown orange pink silver big small little old good bad best long short
   first last next day week month year time today tomorrow yesterday morning evening afternoon night weekend monday tuesday
   wednesday thursday friday saturday sunday car house home room work job thing something anything everything people
   friend family name number place way water food money book phone file folder document list note plan trip go get make take
   like love want need know think use live drive buy call say tell see look come give find help keep try start stop
   remember remembered reminder remind because another question thanks weather important usually probably`
    .split(/\s+/)
    .map(stemOf),
);
/** A sentence with this share of a note's words is a retelling of it. */
const RETOLD = 0.65;
const NAME = /(?<=\S\s+)\p{Lu}\p{L}+/gu;
/** Matches a run of digits, or of digits and letters, that is unlikely to turn up by chance. A year is not one. */
const CODE = /^(?=.*\d)(?:.{5,}|(?!19|20)\d{3}[1-9])$/;

export const isCommon = (stem: string): boolean => COMMON.has(stem);

export function isOneCommonWord(query: string): boolean {
  const stems = stemsOf(query);
  return (stems.length === 1 && stems.every(isCommon)) || isOnlyFunctionWords(query);
}

export function namesIn(text: string): string[] {
  const names = sentencesOf(text).flatMap((sentence) => sentence.match(NAME) ?? []);
  return stemsOf(names.join(' ')).filter((stem) => !isCommon(stem));
}

/** The user's own files lose a line only if it has every word. */
export function states(text: string, query: string): boolean {
  return hasAllWords(text, query);
}

/** Gives a test of whether any one sentence of a text mentions a fact, in the same words or in others. */
export function mentionTestFor({
  query,
  lines,
  reminders,
}: Omit<Forgotten, 'turns'>): (text: string) => boolean {
  const asked = stemsOf(query);
  const isEnough = !isOneCommonWord(query);
  const illnesses = asked.filter((stem) => stemsOf(ILLNESS.exec(query)?.[0] ?? '').includes(stem));
  const notes = lines.map((line) => {
    const text = line.replace(/^\W+|\(source: .*/gu, '');
    const stems = stemsOf(text);
    const rare = asked.filter((stem) => !isCommon(stem) && stems.includes(stem));
    const names = namesIn(text).filter((name) => asked.includes(name));
    return { text, stems, names, keys: names.length > 0 ? names : rare };
  });
  const codes = notes
    .flatMap(({ text }) => stemsOf(spacedPartOf(text)))
    .filter((stem) => CODE.test(stem));
  const labels = reminders.map(({ label }) => label).filter((label) => stemsOf(label).length > 1);

  const tells = (sentence: string): boolean => {
    if (isEnough && states(sentence, query)) return true;
    const stems = stemsOf(sentence);
    if (shareOf(codes, stemsOf(spacedPartOf(sentence))) > 0) return true;
    if (labels.some((label) => sentence.includes(label))) return true;
    if (shareOf(illnesses, stems) > 0 && aboutSamePerson(sentence, notes[0]?.text ?? query))
      return true;
    return notes.some((note) => {
      const share = shareOf(note.stems, stems);
      if (share === 0 || !aboutSamePerson(sentence, note.text)) return false;
      if (share === 1 && note.stems.length > 1) return true;
      const owned = stemsOf((sentence.match(/\b(?:[Mm]y|[Yy]our) \p{Lu}\p{L}+/gu) ?? []).join(' '));
      if (shareOf(note.names, owned) > 0) return true;
      return share >= RETOLD && shareOf(note.keys, stems) === 1 && shareOf(stems, note.stems) > 0.5;
    });
  };
  return (text) => sentencesOf(text).some(tells);
}

/** Takes the sentences that tell of a fact out of every text in a JSON value. */
export function scrubbed<T>(value: T, tells: (text: string) => boolean): T {
  const clean = (key: string, item: unknown): unknown => {
    // A summary's last lines may hold an answer without its question, so none of them stay.
    if (key === 'latest' && typeof item === 'string') return '';
    if (typeof item !== 'string' || !['text', 'rest'].includes(key) || !tells(item)) return item;
    return item
      .split('\n')
      .map((line) =>
        tells(line)
          ? sentencesOf(line)
              .filter((sentence) => !tells(sentence))
              .join(' ')
          : line,
      )
      .join('\n');
  };
  return JSON.parse(JSON.stringify(value, clean)) as T;
}
