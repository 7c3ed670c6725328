import { groupsOf, inOrder, type Group } from './groups.ts';
import type { Kind } from './kinds.ts';
import {
  formsOfTitle,
  likeness,
  nameOf,
  numberOfWork,
  placeIn,
  SAME,
  SOUNDS_THE_SAME,
  type Name,
} from './names.ts';
import { readingsOf, type Reading } from './readings.ts';
import type { Library, Track } from './track.ts';

export interface Match extends Group {
  score: number;
}

/** A shorter form of a title, or one artist of several, scores a little less than an exact match. */
const NEARLY_SAME = 0.95;
/** People say "Coltrane" and "Bach". */
const SURNAME = 0.8;
const PART = 0.6;
/** Below this a match is a guess, and the reply says so. */
export const SURE = SURNAME;

/** The names in each row stand for one genre. */
const SAME_GENRES = [
  ['hip hop', 'rap'],
  ['r&b', 'rnb', 'rhythm and blues'],
  ['electronic', 'electronica', 'edm'],
  ['drum and bass', 'dnb'],
  ['soundtrack', 'soundtracks', 'film music'],
].map((row) => row.map(nameOf));

/** Finds what the words of a request name in a library. */
export class Matcher {
  readonly #library: Library;
  readonly #groups = new Map<Kind, Group[]>();

  constructor(library: Library) {
    this.#library = library;
  }

  groups(kind: Kind): Group[] {
    const groups = this.#groups.get(kind) ?? groupsOf(kind, this.#library);
    this.#groups.set(kind, groups);
    return groups;
  }

  /** Gives the things of one kind that fit the request best, and equally well. */
  best(query: string, kind?: Kind): Match[] {
    let best: Match[] = [];
    for (const reading of readingsOf(query, kind)) {
      const found = this.#read(reading);
      if ((found[0]?.score ?? 0) > (best[0]?.score ?? 0)) best = found;
      if (best[0]?.score === SAME) break;
    }
    return best;
  }

  #read({ name, kinds, within }: Reading): Match[] {
    if (!name)
      return [{ kind: 'folder', name, artist: '', tracks: this.#library.tracks, score: SAME }];
    if (!within) return this.#named(name, kinds, false);
    const makers = this.#named(within.name, within.kinds, false);
    const [maker] = makers;
    if (!maker) return [];
    const tracks = [...new Set(makers.flatMap((one) => one.tracks))];
    return new Matcher({ tracks, playlists: [] }).#named(name, kinds, true).map((match) => ({
      ...match,
      // Two names that fit together are surer than either alone.
      score: Math.min(match.score, Math.max(maker.score, SURE)),
    }));
  }

  #named(words: string, kinds: readonly Kind[], isNarrowed: boolean): Match[] {
    const said = nameOf(words);
    let best: Match[] = [];
    for (const kind of kinds) {
      const scored = this.groups(kind).flatMap((group) => {
        const score = scoreOf(said, group, isNarrowed);
        return score > 0 ? { ...group, score } : [];
      });
      const top = scored.reduce((most, { score }) => Math.max(most, score), 0);
      const found = scored.filter(({ score }) => score === top);
      if (top > (best[0]?.score ?? 0) || (top === best[0]?.score && opensWith(found, best)))
        best = found;
      if (top === SAME && kind !== 'song') break;
    }
    return best;
  }
}

/** If an album starts with its title song, playing the album suits a user who meant either. */
function opensWith(albums: Match[], songs: Match[]): boolean {
  const firstOf = ({ kind, tracks }: Match): Track | undefined =>
    kind === 'album' ? inOrder(tracks)[0] : undefined;
  return albums.some((album) =>
    songs.some(({ kind, tracks }) => kind === 'song' && tracks[0] === firstOf(album)),
  );
}

function scoreOf(said: Name, group: Group, isNarrowed: boolean): number {
  const name = nameOf(group.name);
  switch (group.kind) {
    case 'song':
    case 'album':
      return scoreOfTitle(said, group.name, isNarrowed);
    case 'artist':
      return Math.max(
        Math.min(likeness(said, name), group.isShared ? NEARLY_SAME : SAME),
        scoreOfPartOfArtist(said, name),
      );
    case 'genre':
      return scoreOfGenre(said, name);
    case 'decade':
      return Number([name.joined, name.joined.slice(2)].includes(said.joined));
    case 'folder':
    case 'playlist':
      return likeness(said, name);
  }
}

/** One word of a title names it only among one artist's tracks. "Queen" doesn't mean "Dancing Queen". */
function scoreOfTitle(said: Name, title: string, isNarrowed: boolean): number {
  const forms = formsOfTitle(title).map(nameOf);
  const whole = forms.map((form, at) =>
    Math.min(likeness(said, form), at === 0 ? SAME : NEARLY_SAME),
  );
  const isPart = (form: Name): boolean => {
    const at = placeIn(said, form);
    if (at < 0 || isNarrowed) return at >= 0 && (at === 0 || said.joined.length > 3);
    return said.words.length > 1 && (at === 0 || said.words.length * 2 > form.words.length);
  };
  return Math.max(...whole, forms.some(isPart) ? PART : 0, scoreOfWork(said, title, isNarrowed));
}

/** People say "the fifth symphony", and after a composer's name only "fifth", which means a symphony if there is one. */
function scoreOfWork(said: Name, title: string, isNarrowed: boolean): number {
  const number = numberOfWork(title);
  if (number === undefined || !said.words.includes(number)) return 0;
  const { words } = nameOf(title);
  const others = said.words.filter((word) => word !== number);
  if (!others.every((word) => words.includes(word))) return 0;
  if (!isNarrowed) return others.length > 0 ? PART : 0;
  return others.length > 0 || words.some((word) => /^s[iy][mn](?:ph|f)on/.test(word)) ? SURE : PART;
}

function scoreOfPartOfArtist(said: Name, name: Name): number {
  if (name.words.length < 2 || said.joined.length < 3) return 0;
  const surname = likeness(said, nameOf(name.words.at(-1) ?? ''));
  if (surname > 0) return surname >= SOUNDS_THE_SAME ? SURNAME : PART;
  const at = placeIn(said, name);
  // "Miles Davis" is in "The Miles Davis Quintet".
  if (at >= 0 && said.words.length > 1) return SURNAME;
  return at === 0 && name.words.length <= 3 ? PART : 0;
}

/** "Jazz" takes in "Vocal Jazz" and "Jazz Fusion", but "heavy" or "classic" names no genre. */
function scoreOfGenre(said: Name, name: Name): number {
  const names = SAME_GENRES.find((row) => row.some(({ joined }) => joined === said.joined)) ?? [
    said,
  ];
  const isIn = (one: Name): boolean =>
    placeIn(one, name) >= 0 &&
    (name.joined.endsWith(one.joined) ||
      /^(?:jazz|rock|pop|blues|folk|soul|punk|country|classical|indie|hiphop|alternative|latin|reggae|funk)$/.test(
        one.joined,
      ));
  return names.some(isIn) ? SAME : likeness(said, name);
}
