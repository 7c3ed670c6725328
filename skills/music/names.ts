// Compares a name as it was heard with a name as it is written.
import { distance } from 'fastest-levenshtein';
import { fold, withDigits } from '../../src/skills/job-api.ts';

const pairs = (list: string): Map<string, string> =>
  new Map(list.split(/\s+/).map((pair) => pair.split('=') as [string, string]));

/** These letters don't come apart into a plain letter and an accent. */
const LETTERS = pairs('ø=o æ=ae œ=oe ß=ss ł=l đ=d ð=d þ=th ı=i $=s');
const SAME_WORDS = pairs(
  `mr=mister dr=doctor st=saint sgt=sergeant jr=junior pt=part vol=volume vs=versus okay=ok u=you to=2 too=2 for=4
  ii=2 iii=3 iv=4 vi=6 vii=7 viii=8 ix=9 first=1 second=2 third=3 fourth=4 fifth=5 sixth=6 seventh=7 eighth=8 ninth=9
  tenth=10 fifties=50s sixties=60s seventies=70s eighties=80s nineties=90s noughties=2000s`,
);
const UNSAID = /^(?:the|and|n)$/;
/** Each of these spellings sounds like the one that replaces it. */
const SOUNDS: [RegExp, string][] = [
  [/ph/g, 'f'],
  [/c(?=[eiy])|z/g, 's'],
  [/ck|c(?!h)|q/g, 'k'],
  [/x/g, 'ks'],
  [/e[ae]|ie|e?y/g, 'i'],
  [/([a-z])\1+/g, '$1'],
  [/(?<=[aeiou][^aeiou])e$|(?<=in)g$/, ''],
];

export interface Name {
  words: string[];
  /** The words are run together, since speech doesn't show where "Coldplay" or "AC/DC" has a space. */
  joined: string;
  sound: string;
}

const known = new Map<string, Name>();

export function nameOf(text: string): Name {
  const name = known.get(text) ?? parse(text);
  known.set(text, name);
  return name;
}

function parse(text: string): Name {
  const plain = fold(text.normalize('NFKC'))
    .replace(/[øæœßłđðþı$]/g, (letter) => LETTERS.get(letter) ?? letter)
    .replace(/(?<=[a-z])!(?=[a-z])/g, 'i')
    .replace(/['’`]|(?<=\d),(?=\d{3})/g, '');
  const all = withDigits(plain)
    .replace(
      /\b(?:a|(\d+)) thousand(?: (?:and )?(\d{1,3})\b)?/g,
      (_, many?: string, rest?: string) => String(Number(many ?? 1) * 1000 + Number(rest ?? 0)),
    )
    .replace(/\b(?:no\.?|number) ?(?=\d)|(?<=\d)(?:st|nd|rd|th)\b/g, '')
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.map((word) => SAME_WORDS.get(word) ?? word);
  const said = all?.filter((word) => !UNSAID.test(word));
  // "The The" and "!!!" are names too.
  const words = said?.length ? said : (all ?? (plain ? [plain] : []));
  const joined = words.join('');
  const sound = SOUNDS.reduce((spelled, [from, to]) => spelled.replace(from, to), joined);
  return { words, joined, sound };
}

export const SAME = 1;
export const SOUNDS_THE_SAME = 0.85;
const NEAR = 0.7;
const SHORTEST_BY_SOUND = 4;
/** Shorter names often sound alike by chance, as "Cream" and "Crime" do here. */
const SURE_BY_SOUND = 6;
/** A name with this many letters may be one letter off, then two, then three. */
const LENGTHS_FOR_SLIPS = [7, 10, 18];

/** Gives 1 for the same name, less for one that may have been misheard, and 0 for another. */
export function likeness(said: Name, name: Name): number {
  if (said.joined === name.joined) return said.joined ? SAME : 0;
  const length = Math.max(said.joined.length, name.joined.length);
  if (length < SHORTEST_BY_SOUND) return 0;
  if (said.sound === name.sound) return length < SURE_BY_SOUND ? NEAR : SOUNDS_THE_SAME;
  const allowed = LENGTHS_FOR_SLIPS.filter((least) => length >= least).length;
  if (Math.abs(said.sound.length - name.sound.length) > allowed) return 0;
  const slips = distance(said.sound, name.sound);
  if (slips > allowed) return 0;
  // The fifth symphony is no near miss for the ninth, nor "Let It Go" for "Let It Be".
  const digitsOf = ({ joined }: Name): string => joined.replace(/\D/g, '');
  const isOtherWord = (word: string, at: number): boolean => {
    const other = name.words[at] ?? '';
    return distance(word, other) * 2 > Math.max(word.length, other.length);
  };
  if (said.words.length === name.words.length && said.words.some(isOtherWord)) return 0;
  return digitsOf(said) === digitsOf(name) ? NEAR - slips / 100 : 0;
}

/** Gives the place among a name's words at which all that was said stands, or -1. */
export function placeIn(said: Name, { words, joined }: Name): number {
  if (!said.joined || !joined.includes(said.joined)) return -1;
  return words.findIndex((_, from) =>
    words.some((__, last) => words.slice(from, last + 1).join('') === said.joined),
  );
}

/** A title is also said without what stands in brackets, without "- Remastered" or a subtitle, and without its "A". */
export function formsOfTitle(title: string): string[] {
  const bare = title.replace(/\s*[([][^)\]]*[)\]]/g, '').replace(/ [-–—] .*| f(?:ea)?t\.? .*/i, '');
  const forms = [title, bare, bare.replace(/: .*/, ''), bare.replace(/^an? /i, '')];
  return [...new Set(forms)].filter(Boolean);
}

/** Gives each artist of a credit such as "Stan Getz & João Gilberto feat. Astrud Gilberto". */
export function artistsIn(credit: string): string[] {
  return credit
    .split(/\s*[;,/]\s*|\s+\(?(?:&|and|with|x|vs\.?|f(?:ea)?t\.?|featuring)\s+/i)
    .map((artist) => artist.replace(/\)$/, ''))
    .filter((artist) => artist.length > 2 && !/^the$/i.test(artist));
}

/** Gives the number of a work such as "Symphony No. 5 in C minor, Op. 67" or "9th Symphony". */
export function numberOfWork(title: string): string | undefined {
  const found =
    /(?:\b(?:no|nr|n°|number|symphony|concerto|sonata)\.?|#) ?(\d+)|\b(\d+)(?:st|nd|rd|th) (?:\w+ )?(?:symphony|concerto|sonata)/i.exec(
      title,
    );
  return found?.[1] ?? found?.[2];
}
