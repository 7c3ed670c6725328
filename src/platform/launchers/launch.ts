// Starts an application from its entry. `gio launch` can't be used, since it doesn't wait to see whether that worked.
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { DBusError } from 'dbus-next';
import { Problem } from '../../lib/errors.ts';
import { NOT_FOUND, sayFailure, type Programs } from '../../lib/processes/programs.ts';
import { Absent, type LazyBus } from '../dbus/lazy-bus.ts';
import type { DetectedDesktop } from '../../lib/detect-desktop.ts';
import { ACCESSIBLE_ENVIRONMENT, isBuiltOnChromium, withAccessibilityFlag } from './chromium.ts';
import { addressOf, type DesktopEntry } from './desktop-entry.ts';
import { findTerminal } from './terminals.ts';

/** The bus itself gives a service this long to start. */
const ACTIVATION_MS = 25_000;
const BUS_NAME = /^[a-z_-][\w-]*(?:\.[a-z_-][\w-]*)+$/i;

export interface Command {
  words: string[];
  folder: string | undefined;
  env: Record<string, string>;
  isChromium: boolean;
}

/** Works out what to run, and fails with the cause if that can't work. */
export async function commandOf(
  entry: DesktopEntry,
  programs: Programs,
  desktop: Pick<DetectedDesktop, 'names' | 'sessionType'>,
  target?: string,
): Promise<Command> {
  const [first, ...rest] = entry.words();
  if (!first) throw cannotOpen(entry, `its launcher has no usable command. Correct ${entry.path}.`);
  const folder = entry.get('Path');
  if (folder && !existsSync(folder))
    throw cannotOpen(entry, `its folder ${folder} is missing. Correct ${entry.path}.`);
  const find = (name: string): string => {
    const from = folder ?? programs.env.HOME ?? '/';
    const path = programs.find(name.includes('/') ? resolve(from, name) : name);
    if (path) return path;
    throw cannotOpen(
      entry,
      `its program ${name} is missing or can't be run. Install it again, or remove its launcher.`,
    );
  };
  const program = find(first);
  const wrapped = basename(first) === 'env' ? programAfterEnv(rest) : undefined;
  const isChromium = await isBuiltOnChromium(entry, wrapped ? find(wrapped) : program);
  const terminal = entry.is('Terminal') ? findTerminal(programs, desktop) : [];
  if (!terminal)
    throw cannotOpen(
      entry,
      'it runs in a terminal, and I found none. Install a terminal application, or name yours in the variable TERMINAL.',
    );
  return {
    words: [
      ...terminal,
      program,
      ...entry.fill(isChromium ? withAccessibilityFlag(rest) : rest, target),
    ],
    folder,
    // Desktops use the first to match a window with its launcher.
    env: { GIO_LAUNCHED_DESKTOP_FILE: entry.path, ...(isChromium && ACCESSIBLE_ENVIRONMENT) },
    isChromium,
  };
}

export async function runCommand(
  entry: DesktopEntry,
  { words: [program = '', ...args], folder, env }: Command,
  programs: Programs,
): Promise<void> {
  const failure = await programs.start(program, args, { folder, env });
  if (failure === undefined) return;
  if (failure === NOT_FOUND)
    throw cannotOpen(entry, 'a program or library that it needs is missing. Install it again.');
  throw cannotOpen(
    entry,
    `${basename(program)} ended at once with ${sayFailure(failure)}. Start it in a terminal to see why.`,
  );
}

/** Has the bus start the application, and waits for its answer. Gives false if its command must be run instead. */
export async function activate(
  entry: DesktopEntry,
  name: string,
  session: LazyBus,
  target?: string,
): Promise<boolean> {
  if (!entry.is('DBusActivatable') || !BUS_NAME.test(name)) return false;
  const application = session.at({
    destination: name,
    path: `/${name.replaceAll('.', '/').replaceAll('-', '_')}`,
    interface: 'org.freedesktop.Application',
    timeoutMs: ACTIVATION_MS,
  });
  try {
    await (target === undefined
      ? application.call('Activate', 'a{sv}', {})
      : application.call('Open', 'asa{sv}', [addressOf(target)], {}));
    return true;
  } catch (error) {
    const cause = error instanceof Absent ? error.cause : error;
    const type = cause instanceof DBusError ? cause.type : '';
    if (type.includes('.Spawn.ExecFailed'))
      throw cannotOpen(entry, "its program is missing or can't be run. Install it again.");
    if (/\.Spawn\.|\.NoReply$/.test(type))
      throw cannotOpen(entry, 'it closed straight away. Start it in a terminal to see why.');
    if (error instanceof Absent || /\.Unknown(?:Method|Object|Interface)$/.test(type)) return false;
    if (cause instanceof DBusError && !/\.Time(?:out|dOut)$/.test(type))
      throw cannotOpen(
        entry,
        `it answered with the error ${type}. Start it in a terminal to see why.`,
      );
    throw new Problem(`${entry.name} hasn't answered. It may still be starting.`, undefined, {
      cause,
    });
  }
}

/** Finds "editor" in `env A=1 editor`. With options or a PATH of its own, only `env` knows what it will run. */
function programAfterEnv(args: string[]): string | undefined {
  const word = args.find((one) => !/^(?!PATH=)\w+=/.test(one));
  return word && /^(?:-|PATH=)/.test(word) ? undefined : word;
}

function cannotOpen({ name }: DesktopEntry, why: string): Problem {
  return new Problem(`${name} didn't open: ${why}`);
}
