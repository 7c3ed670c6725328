import { join } from 'node:path';
import { scratch } from './home.ts';
import { run } from './processes.ts';

/** Real people, from Debian's pocketsphinx-testdata. */
export const HUMAN = {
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

/** Runs sox with the given arguments before and after a new output file. */
export async function sox(before, after = '') {
  const file = join(scratch(), 'sound.wav');
  const words = (text) => text.split(' ').filter(Boolean);
  await run('sox', ['-R', '-V1', ...words(before), file, ...words(after)]);
  return file;
}
