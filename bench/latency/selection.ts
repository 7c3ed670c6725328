import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Grammar } from '../../src/assistant/routing/grammar.ts';
import { placesOf } from '../../src/lib/places.ts';
import { loadDeclarations } from '../../src/skills/declarations.ts';
import { THIS_CHECKOUT } from './checkouts.ts';
import { readRecordings, type Recording } from './recordings.ts';
import { REPLIES } from './replies.ts';

/** Every pipeline gets the same selection, which this checkout's router makes. */
export interface Selection {
  /** These are left to the model. */
  requests: Recording[];
  /** These are instant commands that have a spoken answer. */
  commands: Recording[];
  /** These are coffee orders with pauses in them. */
  hesitant: Recording[];
  /** Gives a request with which to start a reply. */
  opener(): Recording;
  noise(): Recording;
}

/** Picks from the whole length of the list, so that each kind of recording has its share. */
export function pickEvenly<T>(list: T[], count: number): T[] {
  return Array.from(
    { length: count },
    (_, at) => list[Math.floor((at * list.length) / count)],
  ).filter((item) => item !== undefined);
}

export async function selectRecordings(folder: string): Promise<Selection> {
  const grammar = new Grammar(await loadDeclarations(placesOf(process.env)));
  const recordings = await readRecordings(folder);
  const transcribed = recordings.filter(
    ({ kind, file }) => kind === 'transcript' && file.startsWith('commands/'),
  );
  const intents = execFileSync(join(THIS_CHECKOUT, 'bin/jarvis'), ['intent'], {
    input: transcribed.map(({ label }) => label).join('\n'),
    encoding: 'utf8',
  }).split('\n');
  const requests = pickEvenly(
    transcribed.filter((_, at) => intents[at] === 'none'),
    REPLIES.length,
  );
  const required = (found: Recording | undefined): Recording => {
    if (!found) throw new Error(`${folder} lacks a kind of recording that this part needs.`);
    return found;
  };
  return {
    requests,
    commands: transcribed.filter(({ label }) => {
      const intent = grammar.match(label)?.intent;
      return intent !== undefined && intent !== 'app.open' && intent !== 'dismiss';
    }),
    hesitant: recordings.filter(({ file }) => file.includes('coffee_')),
    opener: () => required(requests[1]),
    noise: () => required(recordings.find(({ kind }) => kind.includes('noise'))),
  };
}
