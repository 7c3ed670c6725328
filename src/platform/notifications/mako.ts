// mako has no Do Not Disturb of its own. It accepts any name as a mode, and only its configuration gives one an effect.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DBusError } from 'dbus-next';
import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import { readText } from '../../lib/files/read-start.ts';
import type { Environment } from '../../lib/places.ts';
import { argumentsOf } from '../dbus/arguments.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import type { Switch } from '../hardware/switch.ts';
import { NOTIFICATIONS } from './notifications.ts';

const MAX_BYTES = 200_000;
const MAX_INCLUDE_DEPTH = 4;
const USUAL_NAME = /disturb|dnd/i;

export function mako(session: LazyBus, env: Environment): Switch {
  const service = session.at({
    ...NOTIFICATIONS,
    path: '/fr/emersion/Mako',
    interface: 'fr.emersion.Mako',
  });
  const activeModes = async (): Promise<string[]> =>
    z.array(z.string()).parse(await service.call('ListModes'));
  const configFile = async (): Promise<string> =>
    configFileOf(await argumentsOf(session, NOTIFICATIONS.destination), env);
  const quietModes = async (): Promise<string[]> =>
    quietModesIn(await withIncludes(await configFile(), env));
  return {
    async get() {
      const quiet = await quietModes();
      return (await activeModes()).some((mode) => quiet.includes(mode));
    },
    async set(on) {
      const quiet = await quietModes();
      const modes = (await activeModes()).filter((mode) => !quiet.includes(mode));
      if (on) {
        const mode = quiet.find((name) => USUAL_NAME.test(name)) ?? quiet[0];
        if (mode === undefined)
          throw new Problem(
            `mako has no mode that hides notifications. Add the two lines [mode=do-not-disturb] and invisible=1 to ${await configFile()}.`,
          );
        // The mode may have been added to the file since mako read it.
        await service.call('Reload').catch(async (error: unknown) => {
          if (!(error instanceof DBusError)) throw error;
          if (error.type.endsWith('.InvalidConfig'))
            throw new Problem(`mako can't read its configuration. Correct ${await configFile()}.`);
        });
        modes.push(mode);
      }
      await service.call('SetModes', 'as', modes);
    },
  };
}

function configFileOf(
  args: string[],
  { HOME: home = '/', XDG_CONFIG_HOME: config }: Environment,
): string {
  const given = /\0(?:-c\0?|--config[=\0])([^\0]+)/.exec(args.join('\0'))?.[1];
  if (given?.startsWith('/')) return given;
  if (given) return join(home, given);
  const older = join(home, '.mako/config');
  return existsSync(older) ? older : join(config || join(home, '.config'), 'mako/config');
}

/** An included file's sections end with that file, so each file is kept apart. */
async function withIncludes(path: string, env: Environment, depth = 0): Promise<string[]> {
  const text = (await readText(path, MAX_BYTES)) ?? '';
  if (depth === MAX_INCLUDE_DEPTH) return [text];
  const included = Array.from(text.matchAll(/^[ \t]*include=(.*\S)/gm), ([, other = '']) =>
    withIncludes(
      other.replace(/^~(?=\/)/, () => env.HOME ?? ''),
      env,
      depth + 1,
    ),
  );
  return [text, ...(await Promise.all(included)).flat()];
}

/** A section with more criteria than the mode hides only some notifications, so it doesn't count. */
function quietModesIn(files: string[]): string[] {
  return files
    .flatMap((text) => text.split(/^[ \t]*(?=\[)/m))
    .filter((section) => /^[ \t]*invisible=(?:1|true)\s*$/im.test(section))
    .flatMap(
      (section) => /^\[ *mode=(?:"([^"]+)"|([^\s"\]]+)) *\]/.exec(section)?.slice(1).join('') ?? [],
    )
    .filter((mode) => mode !== 'default');
}
