// Lists the ways in which the words of a request can be meant. The library then decides among them.
import { KINDS, type Kind } from './kinds.ts';

export interface Reading {
  /** It is empty for any music at all. */
  name: string;
  kinds: readonly Kind[];
  /** The name is looked for only among the tracks of this. */
  within?: { name: string; kinds: readonly Kind[] };
}

const MUSIC =
  '(?:music|songs?|tracks?|tunes?|stuff|hits|records|albums|something|anything|everything)';
const LEADING =
  /^(?:(?:me|us|some|any|all(?: of)?|my|only|more|a (?:little )?bit of|a little|a few|random|shuffled?) )+/i;
const TRAILING =
  /,? (?:on shuffle|shuffled|at random|in (?:a )?random order|in order|from the (?:start|beginning)|(?:from|in) (?:my|the) (?:music )?(?:library|collection|music(?: folder)?))$/i;
const ANYTHING = new RegExp(
  `^(?:(?:a|the) )?(?:random )?(?:${MUSIC}|(?:music )?(?:library|collection)|whatever(?: you (?:like|want))?|)$`,
  'i',
);
const COLLECTIONS: readonly Kind[] = ['genre', 'artist', 'playlist', 'decade', 'folder'];
const WORKS: readonly Kind[] = ['song', 'album'];
const MAKERS: readonly Kind[] = ['artist', 'folder'];
const MAX_WORDS_TO_SPLIT = 12;

/** Each of these forms says what kind of thing its name is. */
const FORMS: [RegExp, readonly Kind[]][] = [
  [/^(?:the )?(?:whole |full |entire )?(?:album|record) (?:called )?(.+)/i, ['album', 'folder']],
  [/^(.+) (?:album|soundtrack)$|^(?:the )?soundtrack (?:of|from|to) (.+)/i, ['album', 'folder']],
  [/^(?:the )?(?:song|track|tune) (?:called )?(.+)/i, ['song']],
  [/^(?:the )?(?:artist|band|group|singer|composer) (.+)|^(?:the )?best of (.+)/i, MAKERS],
  [/^(?:the )?(?:play ?list|folder|genre) (?:called )?(.+)/i, ['playlist', 'folder', 'genre']],
  [/^(.+) (?:play ?list|mix|list|folder)$/i, ['playlist', 'folder', 'genre', 'artist', 'decade']],
  [new RegExp(`^(?:an? )?(.+?)(?:['’]s)? ${MUSIC}$`, 'i'), COLLECTIONS],
  [new RegExp(`^(?:an? )?${MUSIC} by (.+)`, 'i'), MAKERS],
  [new RegExp(`^(?:an? )?${MUSIC} (?:from|of) (.+)`, 'i'), [...COLLECTIONS, 'album']],
];

/** The most literal reading comes first, since "Stand by Me" and "Some Girls" are titles. */
export function readingsOf(query: string, kind?: Kind): Reading[] {
  const whole = query.replace(/["“”]/g, '').trim();
  const bare = whole.replace(TRAILING, '').replace(LEADING, '');
  const kinds = kind ? [kind] : KINDS;
  const literal = { name: whole, kinds };
  if (ANYTHING.test(bare)) return kind && whole ? [literal] : [{ name: '', kinds }];
  const words = bare.split(/\s+/);
  const cuts = words.length > MAX_WORDS_TO_SPLIT ? [] : [...words.keys()].slice(1);
  const split = cuts.flatMap((at): Reading[] => {
    const [left, right] = [words.slice(0, at).join(' '), words.slice(at).join(' ')];
    const [, link, maker = right] = /^(by|from|off|of|-) (.+)/i.exec(right) ?? [];
    const inside = (name: string, within: Reading['within']): Reading[] =>
      formsOf(name, kind ? kinds : [...WORKS, 'genre']).map((form) => ({ ...form, within }));
    if (link && link.toLowerCase() !== 'by')
      return inside(left, { name: maker, kinds: [...MAKERS, 'album', 'decade'] });
    if (link) return inside(left, { name: maker, kinds: MAKERS });
    return [
      ...inside(right, { name: left.replace(/['’]s$/, ''), kinds: ['artist', 'decade'] }),
      ...inside(left, { name: right, kinds: ['artist'] }),
    ];
  });
  // With no album of that name, an artist's greatest hits are any of their songs.
  const hitsOf = /^(.+?)(?:['’]s)? (?:greatest|best) (?:hits|songs)$/i.exec(bare)?.[1];
  const hits = hitsOf ? [{ name: hitsOf, kinds: MAKERS }] : [];
  return [literal, ...formsOf(bare, kinds), ...split, ...hits];
}

function formsOf(words: string, kinds: readonly Kind[]): Reading[] {
  const marked = FORMS.flatMap(([form, its]) => {
    const name = form.exec(words)?.slice(1).find(Boolean);
    return name ? { name: name.replace(LEADING, ''), kinds: its } : [];
  });
  return [{ name: words, kinds }, ...marked];
}

export const asksToShuffle = (query: string): boolean =>
  /^shuffled? | (?:on shuffle|shuffled|at random|random order)$/i.test(query);
