import { createInterface } from 'node:readline';
import { InstantCommands } from '../../../assistant/routing/instant-commands.ts';
import { trainedChances } from '../../../assistant/routing/learned.ts';
import { systemClock } from '../../../services/time/clock.ts';
import { readName } from '../../../services/workspace/identity.ts';
import type { Master } from '../../../master/master.ts';
import { placesOf } from '../../../lib/places.ts';
import { Programs } from '../../../lib/processes/programs.ts';
import { detectDesktop } from '../../../lib/detect-desktop.ts';
import { Applications } from '../../../platform/launchers/applications.ts';
import { loadDeclarations, openSettings } from '../../../skills/declarations.ts';
import { print, printJson, type Format } from '../output.ts';

export async function intent(words: string[], { json }: Format): Promise<void> {
  const places = placesOf(process.env);
  const desktop = detectDesktop(process.env);
  const installed = new Applications(
    places.applications,
    desktop,
    new Programs(process.env),
  ).list();
  const [skills, name] = await Promise.all([loadDeclarations(places), readName(places.workspace)]);
  // What the user has set up has no bearing on which command is named.
  const [settings, clock] = [openSettings(places, skills), systemClock(process.env)];
  using opened = new DisposableStack();
  let master: Master | undefined;
  const commands = new InstantCommands({
    skills,
    chances: trainedChances(places, async (text) => {
      master ??= opened.use(await (await import('../local-master.ts')).localMaster('use defaults'));
      return (await master.embedForRouting([text]))[0];
    }),
    context: () => ({ now: clock(), settings, applications: () => installed }),
    name: () => name,
  });
  for await (const text of words.length > 0 ? [words.join(' ')] : createInterface(process.stdin)) {
    const found = (await commands.exact(text)) ?? (await commands.learned(text));
    const slots = found?.slots ?? {};
    const pairs = Object.entries(slots)
      .filter(([, value]) => value !== undefined)
      .map((slot) => slot.join('='));
    if (json) printJson({ intent: found?.intent ?? null, slots });
    else print([found?.intent ?? 'none', ...pairs].join(' '));
  }
}
