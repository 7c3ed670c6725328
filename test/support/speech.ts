import { join } from 'node:path';
import { scratch } from './home.ts';
import { run } from './processes.ts';

/** Real people, from Debian's pocketsphinx-testdata and asterisk-core-sounds-fr-g722. */
export const HUMAN = {
  french: '/usr/share/asterisk/sounds/fr_CA_f_June/agent-pass.g722',
  goForward: '/usr/share/pocketsphinx/test/data/goforward.raw',
  cards: '/usr/share/pocketsphinx/test/data/cards/005.wav',
  novel: '/usr/share/pocketsphinx/test/data/librivox/sense_and_sensibility_01_austen_64kb-0880.wav',
};

/** A WAV file of the text, in a voice that isn't Jarvis's own and is the same each time. */
export async function utter(text) {
  const file = join(scratch(), 'speech.wav');
  await run('flite', ['-voice', 'rms', '-t', text, '-o', file]);
  return file;
}

/** The same in another language. */
export async function espeak(language, text) {
  const file = join(scratch(), 'speech.wav');
  await run('espeak-ng', ['-v', language, '-s', '140', '-w', file, text]);
  return file;
}

/** Runs sox with the given arguments before and after a new output file. */
export async function sox(before, after = '') {
  const file = join(scratch(), 'sound.wav');
  const words = (text) => text.split(' ').filter(Boolean);
  await run('sox', ['-R', '-V1', ...words(before), file, ...words(after)]);
  return file;
}
