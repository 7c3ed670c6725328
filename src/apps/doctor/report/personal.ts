// Takes out of a text what tells who the user is, what files they have and where they have been.
import { isWithin, tilde, type Places } from '../../../lib/places.ts';

/** Any other path is the user's. D-Bus objects, such as /org/freedesktop, are written as paths too. */
const SYSTEM_PATH =
  /^\/(usr|etc|bin|sbin|lib(64)?|proc|sys|dev|org|nix\/store|run\/user\/\d+\/(bus|pulse))(?![\w-])/;
const PATH_START = /(?<![\w/.\]~-])~?\/(?=[^\s/])/g;
/** A name may have spaces and quotes in it, so a path is taken to end only with its line or where Jarvis's own words go on. */
const PATH_END =
  /\n|$| (?=does not exist|is not accessible|is a folder|is on a read-only disk|is over the limit)/;
/** An address goes on after a key in it that was already masked. */
const ADDRESS =
  /\b([a-z][a-z\d+.-]{1,20}:\/\/)(?!\.?(?:\s|$))(?:((?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?)(?![\w.@:-]))?(?:\[key hidden\]|[^\s"'<>])*/gi;
const OTHERS: [RegExp, string][] = [
  [/[\p{L}\d._%+-]{1,64}@[\p{L}\d-]{1,63}(\.[\p{L}\d-]{1,63})+/gu, '[mail address]'],
  [/(?<![\da-z])[\da-f]{2}([:_][\da-f]{2}){5}(?![\da-z])/gi, '[device]'],
  [/\b(?!127\.)\d{1,3}(\.\d{1,3}){3}\b/g, '[address]'],
  [/(?<![\w:])[\da-f]{4}(:[\da-f]{0,4}){2,7}(?![\w:])/gi, '[address]'],
  // Another program's error may name a host with no scheme before it.
  [/(?<=\b(ENOTFOUND|EAI_AGAIN) )[\w.-]+/g, '[address]'],
  [
    /(?<![\w.-])([\w-]{1,63}\.){1,8}(lan|local|internal|corp|home\.arpa|ts\.net)(?![\w-]|\.\w)/gi,
    '[address]',
  ],
];
/** A shorter word would be taken out of ordinary sentences too. */
const SHORTEST_WORD = 3;

/** `words` are the user's names, and the like. */
export function personalRemover(places: Places, words: string[]): (text: string) => string {
  const wanted = [...new Set(words)].filter(({ length }) => length >= SHORTEST_WORD);
  const longestFirst = wanted
    .sort((a, b) => b.length - a.length)
    .map((word) => RegExp.escape(word));
  const anyWord = new RegExp(
    `(?<![\\p{L}\\p{N}])(${longestFirst.join('|')})(?![\\p{L}\\p{N}])`,
    'giu',
  );
  // A report needs these paths, so they get names that say nothing of where they lie.
  const own: [path: string, shown: string][] = [
    [places.settings, 'config.yaml'],
    [places.mcp, 'mcp.json'],
    [places.keys, 'keys.json'],
    [places.database, '[database]'],
    [places.models, '[models]'],
    [places.state, '[logs]'],
  ];
  if (!isWithin(places.home, places.app)) own.push([places.app, '[app]']);
  return (text) => {
    let rest = text.replaceAll('file://', '');
    for (const [path, shown] of own)
      for (const form of [path, tilde(path, places.home)])
        rest = rest.replace(new RegExp(`${RegExp.escape(form)}(?![\\w-])`, 'g'), shown);
    rest = rest.replace(
      ADDRESS,
      (_, scheme: string, local?: string) => scheme + (local ?? '[address]'),
    );
    // With a space before it, the home folder starts a path wherever it stands.
    if (places.home !== '/')
      rest = rest.replace(
        new RegExp(`(?<=[\\w/.\\]-])(?=${RegExp.escape(places.home)}/)`, 'g'),
        ' ',
      );
    rest = withoutPaths(rest, places.home);
    for (const [pattern, shown] of OTHERS) rest = rest.replace(pattern, shown);
    return wanted.length > 0 ? rest.replace(anyWord, '[private]') : rest;
  };
}

function withoutPaths(text: string, home: string): string {
  let [kept, from] = ['', 0];
  for (const { index } of text.matchAll(PATH_START)) {
    const path = text.slice(index);
    if (index < from || (SYSTEM_PATH.test(path) && !path.startsWith(`${home}/`))) continue;
    kept += `${text.slice(from, index)}[path]`;
    from = index + path.search(PATH_END);
  }
  return kept + text.slice(from);
}
