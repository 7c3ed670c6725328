import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { stripVTControlCharacters } from 'node:util';
import { Problem } from '../../lib/errors.ts';
import { NotInstalled, type Programs } from '../../lib/processes/programs.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import { detectDesktop } from '../../lib/detect-desktop.ts';
import { eventTime, socketTo, WaylandConnection } from './connection.ts';
import { layOut } from './key-codes.ts';

const REQUESTS = { key: 1, modifiers: 2 };
const START_MS = 10_000;
/** Keysyms from here on mean nothing to any application. */
const UNUSED_KEYSYMS = 0x10090000;
/** These match the lines that libwayland prints under WAYLAND_DEBUG. */
const TRACE = {
  key: /zwp_virtual_keyboard_v1[@#](\d+)\.key\(\d+, (\d+), 0\)[^]*?\.done\(/g,
  newObject: /new id \S+[@#](\d+)/g,
};

/**
 * A keyboard of our own, through the virtual keyboard protocol of wlroots. Its keymap must be sent as a file
 * descriptor, which Node can't do. So wtype is lent the connection to set the keyboard up, and we press the keys.
 * That way each key can follow a check of the lock, and none is ever left down to repeat.
 */
export class VirtualKeyboard implements Disposable {
  readonly #wayland: WaylandConnection;
  readonly #id: number;
  readonly #codes: Map<number | undefined, number>;

  private constructor(socket: Socket, trace: string, keymap: number[]) {
    const keys = [...trace.matchAll(TRACE.key)];
    const ids = Array.from(trace.matchAll(TRACE.newObject), ([, id]) => Number(id));
    this.#wayland = WaylandConnection.takeOver(socket, Math.max(...ids));
    this.#id = Number(keys[0]?.[1]);
    this.#codes = new Map(keys.map(([, , code], at) => [keymap[at], Number(code)]));
  }

  /** The keyboard has a key for each of these keysyms, of which there may be `MAX_KEYSYMS` different ones. */
  static async open(programs: Programs, keysyms: readonly number[]): Promise<VirtualKeyboard> {
    const wtype = programs.find('wtype');
    if (!wtype) throw new NotInstalled(`This needs wtype. ${howToInstall('wtype')}`);
    const keysymAt = layOut(keysyms);
    // GTK 3 overlooks a keymap's last key when it looks for a shortcut, so that one is unused.
    const keymap = Array.from(
      { length: Math.max(...keysymAt.keys()) + 1 },
      (_, at) => keysymAt.get(at + 1) ?? UNUSED_KEYSYMS + at,
    );
    const socket = socketTo(detectDesktop(programs.env)).pause();
    try {
      await once(socket, 'connect');
      return new VirtualKeyboard(socket, await setUp(wtype, socket, keymap), keymap);
    } catch (cause) {
      socket.destroy();
      throw new Problem("wtype couldn't make a keyboard on this desktop.", undefined, { cause });
    }
  }

  /** Presses and releases a key in one go. `modifiers` has XKB's bit for each that is held meanwhile. */
  press(keysym: number, modifiers = 0): Promise<void> {
    const code = this.#codes.get(keysym);
    if (code === undefined) throw new RangeError(`The keyboard has no keysym ${keysym}.`);
    const wayland = this.#wayland;
    if (modifiers) wayland.send(this.#id, REQUESTS.modifiers, modifiers, 0, 0, 0);
    for (const down of [1, 0]) wayland.send(this.#id, REQUESTS.key, eventTime(), code, down);
    if (modifiers) wayland.send(this.#id, REQUESTS.modifiers, 0, 0, 0, 0);
    return wayland.roundTrip();
  }

  [Symbol.dispose](): void {
    this.#wayland[Symbol.dispose]();
  }
}

/** Has wtype create the keyboard on our socket, ends it before it can remove that again, and gives its trace. */
async function setUp(wtype: string, socket: Socket, keymap: number[]): Promise<string> {
  // wtype numbers keys in the order of their mention, and releasing one that isn't down does nothing. At "-" it waits.
  const args = [...keymap.flatMap((keysym) => ['-p', `0x${keysym.toString(16)}`]), '-'];
  const child = spawn(wtype, args, {
    env: { WAYLAND_SOCKET: '3', WAYLAND_DEBUG: 'client' },
    stdio: ['pipe', 'ignore', 'pipe', socket],
    timeout: START_MS,
  });
  const exited = once(child, 'exit');
  let trace = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    trace = stripVTControlCharacters(trace + text);
    if (trace.match(TRACE.key)?.length === keymap.length) child.kill('SIGKILL');
  });
  await exited;
  if (child.signalCode !== 'SIGKILL') throw new Error(trace.slice(-200));
  return trace;
}
