// A server compares letters with their accents, which a recogniser or a typist often drops.
import type { MessageEnvelopeObject } from 'imapflow';
import { fold } from '../../lib/text/text.ts';
import type { Condition, TextField } from './types.ts';

export type Words = Extract<Condition, { kind: 'words' }>;

const PEOPLE = ['from', 'to', 'cc', 'bcc'] as const;
/** These letters don't come apart into a plain letter and an accent. */
const LETTERS = new Map(
  Object.entries({ ø: 'o', æ: 'ae', œ: 'oe', ß: 'ss', ł: 'l', đ: 'd', ð: 'd', þ: 'th', ı: 'i' }),
);
/** German and the Nordic languages write these when they have no accents. */
const WRITTEN_OUT = new Map(Object.entries({ ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' }));

/** The parts of a name may stand in any order, as in "Berg, Anna". Any other phrase stays whole. */
export function piecesOf({ field, words }: Words): string[] {
  const parts = PEOPLE.some((one) => one === field) ? words.match(/[^\s,<>]+/g) : null;
  return parts ?? [words];
}

/** Lists the words that a match must or may have, and that could stand in a header. */
export function wordsWanted(conditions: Condition[]): Words[] {
  return conditions.flatMap((condition) => {
    if (condition.kind === 'words') return condition.field === 'body' ? [] : condition;
    return 'conditions' in condition ? wordsWanted(condition.conditions) : [];
  });
}

export function hasWithoutAccents(envelope: MessageEnvelopeObject, words: Words): boolean {
  const written = spellingsOf(textOf(envelope, words.field));
  return piecesOf(words).every((piece) =>
    spellingsOf(piece).some((said) => said !== '' && written.some((one) => one.includes(said))),
  );
}

function textOf(envelope: MessageEnvelopeObject, field: TextField): string {
  const people = PEOPLE.filter((one) => one === field || field === 'text')
    .flatMap((one) => envelope[one] ?? [])
    .flatMap(({ name, address }) => [name, address]);
  return [...people, field === 'subject' || field === 'text' ? envelope.subject : ''].join('\n');
}

function spellingsOf(text: string): string[] {
  const swap = (from: string, letters: Map<string, string>): string =>
    from.replace(/\P{ASCII}/gu, (letter) => letters.get(letter) ?? letter);
  const lower = text.normalize('NFC').toLowerCase().replace(/['’]/g, '').replaceAll('-', ' ');
  return [lower, swap(lower, WRITTEN_OUT)].map((one) => swap(fold(one), LETTERS).trim());
}
