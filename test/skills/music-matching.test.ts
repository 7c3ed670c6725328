import { describe, expect, test } from 'vitest';
import { choose } from '../../skills/music/choose.ts';
import { trackOf } from '../../skills/music/file-names.ts';
import { NO_TAGS } from '../../skills/music/track.ts';
import { routerSureOf } from '../support/intents.ts';

const untagged = (name) => trackOf(`/m/${name}`, name.split('/'), NO_TAGS);
const album = (artist, name, genre, year, titles) =>
  titles.map((title, at) =>
    trackOf(`/m/${artist}/${name}/${title}.mp3`, [artist, name, `${title}.mp3`], {
      ...NO_TAGS,
      ...{ artist, album: name, genres: [genre], year, title, number: at + 1 },
    }),
  );
const tracks = [
  album('Miles Davis', 'Kind of Blue', 'Jazz', 1959, ['So What', 'Blue in Green', 'All Blues']),
  album('John Coltrane', 'Blue Train', 'Jazz', 1957, ['Blue Train', "Moment's Notice"]),
  album('Stan Getz & João Gilberto', 'Getz/Gilberto', 'Latin Jazz', 1964, ['Desafinado']),
  album('Queen', 'Jazz', 'Rock', 1978, ['Mustapha', "Don't Stop Me Now - Remastered 2011"]),
  album('Queen', 'Greatest Hits', 'Rock', 1981, ['Bohemian Rhapsody']),
  album('ABBA', 'Greatest Hits', 'Pop', 1975, ['Dancing Queen', 'SOS']),
  album('The Beatles', 'Let It Be', 'Rock', 1970, ['Two of Us', 'Let It Be']),
  album('The Beatles', "Sgt. Pepper's Lonely Hearts Club Band", 'Rock', 1967, [
    'A Day in the Life',
  ]),
  album('Björk', 'Début', 'Electronica', 1993, ['Human Behaviour']),
  album('Simon & Garfunkel', 'Bookends', 'Folk', 1968, ['Mrs. Robinson']),
  album('Maroon 5', 'V', 'Pop', 2014, ['Sugar']),
  album('blink-182', 'Enema of the State', 'Punk', 1999, ['Adam’s Song']),
  album('Prince', 'Hits', 'Funk', 1982, ['1999', 'Nothing Compares 2 U']),
  album('AC/DC', 'Back in Black', 'Hard Rock', 1980, ['Hells Bells']),
  album('Def Leppard', 'Hysteria', 'Hard Rock', 1987, ['Animal']),
  album('Adele', '25', 'Pop', 2015, ['Hello', 'Remedy']),
  album('Lionel Richie', "Can't Slow Down", 'R&B', 1983, ['Hello']),
  album('Ben E. King', 'Anthology', 'Soul', 1961, ['Stand by Me']),
  album('Elvis Presley', 'Sun', 'Rockabilly', 1955, ['Mystery Train']),
  album('Elvis Costello', 'My Aim Is True', 'New Wave', 1977, ['Alison']),
  album('Ludwig van Beethoven', 'Symphonies', 'Classical', 1963, ['Symphony No. 5']),
  album('Carpenters', 'Now & Then', 'Pop', 1973, ['Yesterday Once More']),
  album('Nas', 'Illmatic', 'Hip-Hop', 1994, ['Halftime']),
  album('坂本龍一', '音楽図鑑', 'Ambient', 1984, ['羽の林で']),
  untagged('Reggae/Bob Marley/1977 - Exodus/01 Natural Mystic.mp3'),
].flat();
const library = { tracks, playlists: [] };
const titlesOf = ({ queue }) => queue.map(({ title }) => title);

describe('a request', () => {
  test.each([
    ['jazz', 'Jazz'],
    ['some jazz music', 'Jazz'],
    ['the album Jazz', 'Jazz by Queen'],
    ['rap', 'Hip-Hop'],
    ['R and B', 'R&B'],
    ['reggae', 'Reggae'],
    ['queen', 'Queen'],
    ['beetles', 'The Beatles'],
    ['something by the Beatles', 'The Beatles'],
    ['a song by Bjork', 'Björk'],
    ['Simon and Garfunkel', 'Simon & Garfunkel'],
    ['Joao Gilberto', 'João Gilberto'],
    ['maroon five', 'Maroon 5'],
    ['blink one eighty two', 'blink-182'],
    ['A C D C', 'AC/DC'],
    ['Coltrane', 'John Coltrane'],
    ['all my Miles Davis songs', 'Miles Davis'],
    ['坂本龍一', '坂本龍一'],
    ['kind of blue', 'Kind of Blue by Miles Davis'],
    ['twenty five by Adele', '25 by Adele'],
    ['Queen greatest hits', 'Greatest Hits by Queen'],
    ['Exodus by Bob Marley', 'Exodus by Bob Marley'],
    ['nineteen ninety nine', '1999 by Prince'],
    ['nothing compares to you', 'Nothing Compares 2 U by Prince'],
    ['stand by me', 'Stand by Me by Ben E. King'],
    ['Stand by Me by Ben E King', 'Stand by Me by Ben E. King'],
    ["don't stop me now", "Don't Stop Me Now - Remastered 2011 by Queen"],
    ['hello by Lionel Richie', 'Hello by Lionel Richie'],
    ["Adele's Hello", 'Hello by Adele'],
    ['the song So What from Kind of Blue', 'So What by Miles Davis'],
    ["Beethoven's symphony number five", 'Symphony No. 5 by Ludwig van Beethoven'],
    ['music from the eighties', 'music of the 1980s'],
    ['', 'your music'],
    ['my music', 'your music'],
  ])('for "%s" plays %s', (query, name) => {
    expect(choose(library, { query })).toMatchObject({ name, isGuess: false });
  });

  test.each([
    ['deaf leopard', 'Def Leppard'],
    ['bohemian rapsody', 'Bohemian Rhapsody by Queen'],
    ['human behavior', 'Human Behaviour by Björk'],
    ['Miles', 'Miles Davis'],
    ["sergeant pepper's", "Sgt. Pepper's Lonely Hearts Club Band by The Beatles"],
  ])('for "%s" plays %s as the closest match', (query, name) => {
    expect(choose(library, { query })).toMatchObject({ name, isGuess: true });
  });

  test.each([
    'Taylor Swift',
    'country',
    'yesterday',
    'let it go',
    'symphony number nine',
    'So What by Pink',
    'Hello by Queen',
    'green',
    'Maroon 6',
    'the',
    '.*',
  ])('for "%s" plays nothing', (query) => {
    expect(choose(library, { query })).toEqual({ found: 'nothing' });
  });

  test.each([
    ['Elvis', ['Elvis Presley', 'Elvis Costello']],
    ['greatest hits', ['Greatest Hits by ABBA', 'Greatest Hits by Queen']],
  ])('for "%s" gets a choice, and each answer plays', (query, names) => {
    const { kind, ...choice } = choose(library, { query });
    expect(choice).toEqual({ found: 'several', names });
    for (const name of names)
      expect(choose(library, { query: name, kind })).toMatchObject({ name });
  });

  test('for a genre names each subgenre, unless one name stands for all', () => {
    const rock = ['Post-Rock', 'Hard Rock'].flatMap((genre) =>
      album('A', genre, genre, 2000, ['x']),
    );
    expect(choose({ tracks: rock, playlists: [] }, { query: 'rock' }).name).toBe(
      'Post-Rock and Hard Rock',
    );
    expect(choose(library, { query: 'rock' }).name).toBe('Rock');
  });

  test.each([
    "Beethoven's fifth",
    'Beethoven 5th symphony',
    'the fifth symphony by Beethoven',
    'symphony number five',
  ])('for "%s" plays the movements of that work in order', (query) => {
    const fifth = ['I. Allegro', 'II. Andante'].map(
      (part) => `Symphony No. 5 in C minor, Op. 67: ${part}`,
    );
    const titles = ['Piano Concerto No. 5', ...fifth, 'Symphony No. 7: V. Coda'];
    const works = album('Wiener Philharmoniker', 'Live', 'Classical', 1975, titles)
      .map((track) => ({ ...track, composer: 'Ludwig van Beethoven' }))
      .reverse();
    expect(titlesOf(choose({ tracks: works, playlists: [] }, { query }))).toEqual(fifth);
  });

  test('for a title song plays the album only if the song opens it', () => {
    expect(titlesOf(choose(library, { query: 'let it be' }))).toEqual(['Let It Be']);
    expect(titlesOf(choose(library, { query: 'blue train' }))).toHaveLength(2);
    expect(titlesOf(choose(library, { query: 'let it be', kind: 'album' }))).toHaveLength(2);
  });

  test('for a genre plays all of it and its subgenres, in a new order each time', () => {
    const orders = Array.from({ length: 20 }, () => titlesOf(choose(library, { query: 'jazz' })));
    expect(new Set(orders.map(String)).size).toBeGreaterThan(1);
    expect(orders[0].sort()).toEqual(titlesOf({ queue: tracks.slice(0, 6) }).sort());
  });

  test('for an album plays its discs and tracks in order, each once, also if it is a compilation', () => {
    const names = ['CD2/01 D - d.mp3', 'CD1/10 C - c.mp3', 'CD1/02 B - b.mp3', 'CD1/02 B - b.flac'];
    const mix = { tracks: names.map((name) => untagged(`Summer Mix/${name}`)), playlists: [] };
    const choice = choose(mix, { query: 'summer mix' });
    expect([choice.name, ...titlesOf(choice)]).toEqual(['Summer Mix', 'b', 'c', 'd']);
  });
});

test.each([
  ['Nina Simone/Pastel Blues/09 Sinnerman.wav', 'Nina Simone', 'Pastel Blues', 'Sinnerman', 9],
  [
    'Nina Simone - Pastel Blues (1965)/1-09. Sinnerman.wav',
    'Nina Simone',
    'Pastel Blues',
    'Sinnerman',
    9,
  ],
  ['Jazz/Nina Simone/Sinnerman.wav', 'Nina Simone', '', 'Sinnerman', 0],
  ['Nina_Simone_-_Sinnerman.wav', 'Nina Simone', '', 'Sinnerman', 0],
  ['Nina Simone - Pastel Blues - 09 - Sinnerman.wav', 'Nina Simone', '', 'Sinnerman', 9],
  ['Nena/99 Luftballons.mp3', 'Nena', '', '99 Luftballons', 0],
])('with no tags, %s is known by its path', (name, artist, album, title, number) => {
  expect(untagged(name)).toMatchObject({ artist, album, title, number });
});

describe('the instant command', () => {
  const { route } = routerSureOf(['media.play', 'media.resume']);

  test.each([
    ['Play some jazz.', { query: 'jazz' }],
    ['play some music', {}],
    ['put on Radiohead', { query: 'Radiohead' }],
    ['play Radio Ga Ga by Queen', { query: 'Radio Ga Ga by Queen' }],
    ['play something by Nina Simone', { query: 'something by Nina Simone' }],
  ])('takes "%s"', async (text, input) => {
    expect(await route(text)).toEqual({ name: 'play_music', input });
  });

  test.each([
    'play the Radiolab podcast',
    'play the radio',
    'tune in to KEXP',
    'play 98.7',
    'play Hello by Adele on Spotify',
    'open Spotify and play Adele',
    'play chapter two of Dune',
    'play the news',
    'play chess',
    'play something relaxing',
    'play my favourite songs',
    'play the latest Adele album',
    'play clip.mp4',
  ])('leaves "%s" to the model', async (text) => {
    expect(await route(text)).toBe('model');
  });
});
