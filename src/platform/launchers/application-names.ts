import { distance } from 'fastest-levenshtein';
import { fold } from '../../lib/text/text.ts';
import type { Application } from './applications.ts';

/** Each of these words means one kind, though it is also part of names such as "Menu Editor" and "SSH Server Browser". */
const SHORT_FOR = new Map([
  ['browser', 'web browser'],
  ['editor', 'text editor'],
  ['terminal', 'terminal emulator'],
]);
/** Such a launcher is often named after the application that it belongs to, as "Text Editor Settings" is. */
const ACCESSORY = /\b(?:settings|preferences|configuration|setup|manual|help|uninstall)\b/i;
/** Said alone, these words mean the desktop's own settings. */
const SETTINGS = /^(?:system)?(?:settings|preferences|configuration)$/;
/** These are the ids and commands of the desktops' own settings. */
const DESKTOP_SETTINGS =
  /^(?:(?:gnome|mate|budgie|unity)-control-center|systemsettings5?|xfce4?-settings-manager|(?:cinnamon|cosmic)-settings|matecc|lxqt-config)$/;

type Test = (application: Application) => boolean;

const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const joinedWords = (text: string): string => wordsOf(text).join('');

/** Finds the applications that the words name beyond doubt, since no model checks an instant command. */
export function namedApplications(said: string, applications: Application[]): Application[] {
  return bestApplications(said, applications, false);
}

/** Finds the applications that fit a loose name best: by name, then by kind, then by a name that sounds alike. */
export function bestApplications(
  said: string,
  applications: Application[],
  loosely = true,
): Application[] {
  const wanted = wordsOf(said.replace(/^(the|my|an?) | (app|application|program)$/gi, ''));
  const joined = wanted.join('');
  if (joined === '') return [];
  const is = (text: string): boolean => joinedWords(text) === joined;
  const has = (text: string): boolean => wanted.every((word) => wordsOf(text).includes(word));
  const near = (text: string): boolean =>
    [joinedWords(text), ...wordsOf(text)].some(
      (word) => distance(word, joined) <= Math.floor((joined.length - 1) / 4),
    );
  const fullKind = SHORT_FOR.get(joined) ?? (wanted.length > 1 ? joined : undefined);

  const byName = (test: Test) => (among: Application[]) => among.filter(test);
  const byKind = (test: Test) => (among: Application[]) => likeliest(among.filter(test));
  const exact = [byName(({ name }) => is(name)), byName(({ names }) => names.some(is))];
  // One generic word doesn't say whose settings or help is meant, so no other application's will do.
  if (SETTINGS.test(joined)) {
    const named = applications.filter(({ name }) => is(name));
    if (named.length > 0) return named;
    return applications.filter(({ names }) => names.some((name) => DESKTOP_SETTINGS.test(name)));
  }
  if (wanted.length === 1 && ACCESSORY.test(joined))
    return applications.filter(({ names }) => names.some(is));
  const close = [
    byKind(
      ({ kinds }) =>
        fullKind !== undefined && kinds.map(joinedWords).includes(joinedWords(fullKind)),
    ),
    byName(({ names }) => names.some(has)),
    byKind(({ kinds }) => kinds.some(is)),
  ];
  const loose = [
    byKind(({ names, kinds }) => has([...names, ...kinds].join(' '))),
    byName(({ names }) => names.some(near)),
  ];
  const proper = ACCESSORY.test(said)
    ? applications
    : applications.filter(({ names }) => !names.some((name) => ACCESSORY.test(name)));
  for (const searches of [exact, close, ...(loosely ? [loose] : [])])
    for (const among of [proper, applications])
      for (const search of searches) {
        const found = search(among);
        if (found.length > 0) return found;
      }
  return [];
}

/** When several applications are of one kind, the user means their default, or else one with a window. */
function likeliest(found: Application[]): Application[] {
  const choices = [
    found.filter(({ isDefault }) => isDefault),
    found.filter(({ needsTerminal }) => !needsTerminal),
  ];
  return choices.find((some) => some.length > 0) ?? found;
}
