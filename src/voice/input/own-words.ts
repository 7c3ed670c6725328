import { contentWords, shareFound } from 'agent-harness';
import { distance } from 'fastest-levenshtein';
import { overlaps, type Period } from '../../lib/audio/periods.ts';
import { spellOut } from '../../lib/spoken/spell-out.ts';
import { fold } from '../../lib/text/text.ts';
import { LIKENESS } from './likeness.ts';
import type { Said } from '../output/played.ts';

/** An echo may still begin this long after Jarvis has said something. */
export const ECHO_WINDOW_MS = 3000;
/** A recogniser may get this share of the letters wrong. */
const MISHEARD = 0.3;
/** Sound that dies this soon after Jarvis falls silent was its echo, whatever the recogniser makes of the scrap. */
const SCRAP_MS = 450;
/** This much voice holds a vowel, by which its sound can be judged. */
export const VOWEL_MS = 190;

export interface Heard extends Period {
  text: string;
  /** This scores how closely the sound matches what Jarvis played, from 0 to 1. */
  likeness: number;
}

export interface Evidence {
  heard: Heard;
  said: readonly Said[];
  /** It is a whole command or answer, which a person may well say in Jarvis's very words. */
  isCurt: boolean;
  /** This much of the utterance was voice. It is set only when an echo was expected during the utterance. */
  voicedInEchoMs: number | undefined;
}

/** Decides whether an utterance is Jarvis's own voice coming back through the room. */
export function isOwnSpeech({ heard, said, isCurt, voicedInEchoMs }: Evidence): boolean {
  if (heard.likeness >= LIKENESS.same) return true;
  const soundsOther = heard.likeness < LIKENESS.other;
  if (voicedInEchoMs !== undefined && voicedInEchoMs < SCRAP_MS && !isCurt) {
    const cameAfter = !said.some((sentence) => overlaps(sentence, heard));
    if (!(soundsOther && cameAfter && voicedInEchoMs >= VOWEL_MS)) return true;
  }
  if (!repeatsJarvis(heard, said)) return false;
  // A person picks words out of a question, as in "Tea or coffee?", but doesn't say a whole sentence back.
  const isWhole = spellingsOf(heard, said).some(({ text, sentences }) =>
    runsOf(sentences).some((run) => isAlike(text, run)),
  );
  return !soundsOther || (isWhole && !isCurt);
}

/** Checks whether the words repeat all or part of what Jarvis was saying or had just said. */
export function repeatsJarvis(heard: Heard, said: readonly Said[]): boolean {
  return spellingsOf(heard, said).some(({ text, sentences }) => repeats(text, sentences));
}

/** Jarvis says "30 km/h" in words, which a recogniser may write in digits, in words, or as "30 kilometers per hour". */
function spellingsOf(heard: Heard, said: readonly Said[]): { text: string; sentences: string[] }[] {
  const sentences = sentencesBefore(heard, said);
  if (sentences.length === 0) return [];
  const inWords = (text: string): string => spellOut(text, 'en');
  return [
    { text: heard.text, sentences },
    { text: inWords(heard.text), sentences: sentences.map(inWords) },
  ];
}

function repeats(heard: string, sentences: string[]): boolean {
  const spoken = wordsOf(sentences.join(' '));
  const words = wordsOf(heard);
  if (words.length === 0) return false;
  const text = words.join(' ');
  if (contentWords(text).length > 0 && shareFound(text, spoken.join(' ')) >= 0.6) return true;
  // A misheard passage may have a word more or less.
  return spoken.some((_, start) =>
    [-1, 0, 1].some((extra) =>
      isAlike(text, spoken.slice(start, start + words.length + extra).join(' ')),
    ),
  );
}

function sentencesBefore({ from, to }: Heard, said: readonly Said[]): string[] {
  const recent = said.filter((one) => overlaps(one, { from: from - ECHO_WINDOW_MS, to }));
  return [...new Set(recent.map(({ text }) => text))];
}

/** Gives each sentence, and each run of neighbouring sentences. */
function runsOf(sentences: string[]): string[] {
  return sentences.flatMap((_, from) =>
    sentences.slice(from).map((_, more) => sentences.slice(from, from + more + 1).join(' ')),
  );
}

function isAlike(heard: string, spoken: string): boolean {
  const [one, other] = [wordsOf(heard).join(''), wordsOf(spoken).join('')];
  // Up to four letters must be exact, since such words have too many neighbours.
  return distance(one, other) <= MISHEARD * (one.length - 1);
}

function wordsOf(text: string): string[] {
  const plain = fold(text)
    .replace(/['’]/g, '')
    .replace(/\bo\.?k\b/g, 'okay');
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
