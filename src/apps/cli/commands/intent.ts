import { createInterface } from 'node:readline';
import { Grammar } from '../../../assistant/routing/grammar.ts';
import { placesOf } from '../../../lib/places.ts';
import { Programs } from '../../../lib/processes/programs.ts';
import { detectDesktop } from '../../../platform/detect.ts';
import { Applications } from '../../../platform/launchers/applications.ts';
import { loadDeclarations } from '../../../skills/declarations.ts';
import { print, printJson, type Format } from '../output.ts';

export async function intent(words: string[], { json }: Format): Promise<void> {
  const places = placesOf(process.env);
  const desktop = detectDesktop(process.env);
  const installed = new Applications(
    places.applications,
    desktop,
    new Programs(process.env),
  ).list();
  const grammar = new Grammar(await loadDeclarations(places));
  for await (const text of words.length > 0 ? [words.join(' ')] : createInterface(process.stdin)) {
    const found = await grammar.recognise(text, { list: () => installed });
    const slots = found?.slots ?? {};
    const pairs = Object.entries(slots).map((slot) => slot.join('='));
    if (json) printJson({ intent: found?.intent ?? null, slots });
    else print([found?.intent ?? 'none', ...pairs].join(' '));
  }
}
