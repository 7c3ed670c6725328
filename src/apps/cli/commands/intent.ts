import { createInterface } from 'node:readline';
import { Applications } from '../../../platform/launchers/applications.ts';
import { placesOf } from '../../../lib/places.ts';
import { Programs } from '../../../lib/processes/programs.ts';
import { instantCommand } from '../../../assistant/routing/instant.ts';
import { print, printJson, type Format } from '../output.ts';

export async function intent(words: string[], { json }: Format): Promise<void> {
  const installed = new Applications(
    placesOf(process.env).applications,
    new Programs(process.env),
  ).list();
  for await (const text of words.length > 0 ? [words.join(' ')] : createInterface(process.stdin)) {
    const found = await instantCommand(text, { list: () => installed });
    if (json) printJson(found ?? { intent: null, slots: {} });
    else
      print(
        found
          ? [found.intent, ...Object.entries(found.slots).map((slot) => slot.join('='))].join(' ')
          : 'none',
      );
  }
}
