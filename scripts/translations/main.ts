// Writes src/computer-use/translations.json: what each language calls deleting, sending and overwriting.
// It needs Debian's apt, and gives the same file for the same versions of the packages.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UNSPACED, wordsOf } from '../../src/computer-use/phrases.ts';
import { readCatalogues, unpack } from './catalogues.ts';
import { Language } from './language.ts';
import { MEANINGS, type Meaning } from './meanings.ts';

const OUTPUT = join(import.meta.dirname, '../../src/computer-use/translations.json');
const DICTIONARY = { name: 'wamerican', file: 'usr/share/dict/american-english' };
const CATALOGUES = [
  'caja-common',
  'claws-mail-i18n',
  'dolphin',
  'epiphany-browser-data',
  'evolution-common',
  'geary',
  'gedit-common',
  'gnome-disk-utility',
  'gnome-software-common',
  'gnucash-common',
  'kio',
  'kmail',
  'ktexteditor-data',
  'libfm-data',
  'libglib2.0-data',
  'libgtk-3-common',
  'libgtk-4-common',
  'libkf5configwidgets-data',
  'mousepad',
  'nautilus-data',
  'thunar-data',
];

const folder = mkdtempSync(join(tmpdir(), 'jarvis-translations-'));
try {
  const sources = unpack([...CATALOGUES, DICTIONARY.name], folder);
  const catalogues = readCatalogues(folder);
  const english = new Set([
    ...wordsOf(readFileSync(join(folder, DICTIONARY.file), 'utf8')),
    ...new Set([...catalogues.values()].flat().map((message) => message.english))
      .values()
      .flatMap(wordsOf),
  ]);
  const looksEnglish = (phrase: string): boolean =>
    wordsOf(phrase).every((word) => english.has(word));
  const languages = [...catalogues].map(([code, messages]) => new Language(code, messages));
  const words = Object.entries<Meaning>(MEANINGS).map(([name, meaning]) => {
    const byLanguage = languages.flatMap((language): [string, string][] => {
      const named = language.namesFor(meaning);
      // A page doesn't say what language it is in, so a word that was only inferred must be safe in all.
      const inferred = language
        .infer(meaning, named)
        .filter((word) => !languages.some((other) => other.usesOtherwise(word, meaning)));
      const kept = [...named, ...inferred]
        .filter((phrase) => phrase.length > 1 || (meaning.answer && UNSPACED.test(phrase)))
        .filter((phrase) => meaning.answer ?? !looksEnglish(phrase));
      return kept.length > 0 ? [[language.code, kept.sort().join('|')]] : [];
    });
    return [name, Object.fromEntries(byLanguage)] as const;
  });
  writeFileSync(
    OUTPUT,
    `${JSON.stringify({ sources, words: Object.fromEntries(words) }, null, 2)}\n`,
  );
} finally {
  rmSync(folder, { recursive: true });
}
