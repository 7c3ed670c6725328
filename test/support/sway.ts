import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { backEndFor } from '../../src/computer-use/back-ends.ts';
import { keysymsOf, parseChord } from '../../src/computer-use/keys.ts';
import { openDesktop } from '../../src/platform/desktop.ts';
import { makeHome, scratch } from './home.ts';
import { start } from './processes.ts';

/** Starts a Wayland program, and tells of the input that the compositor sends it. */
export function startWatched(env, command, ...args) {
  const program = start(command, args, {
    env: { PATH: process.env.PATH, LANG: 'C.UTF-8', ...env, WAYLAND_DEBUG: 'client' },
  });
  /** Gives the values of each event of a kind, such as "wl_pointer.button". */
  const events = (kind) => {
    const pattern = new RegExp(` ${kind.replace('.', '[@#]\\d+\\.')}\\((.*)\\)`, 'g');
    return [...program.stderr.matchAll(pattern)].map(([, values]) =>
      values.split(', ').map(Number),
    );
  };
  return Object.assign(program, {
    events,
    hasKeyboard: () => expect.poll(() => events('wl_keyboard.enter')).not.toEqual([]),
    /** Gives the code of each key that was pressed. */
    keys: () => events('wl_keyboard.key').flatMap(([, , code, down]) => (down ? code : [])),
  });
}

/** Starts the real swaylock under any name. */
export function startSwaylock(env, name = 'swaylock') {
  const program = join(scratch(), name);
  copyFileSync('/usr/bin/swaylock', program);
  const locker = startWatched(env, program);
  // It has a second process, which has ended too once their output closes.
  return Object.assign(locker, {
    unlock: () => Promise.all([locker.stop('SIGUSR1'), locker.done]),
  });
}

function desktopOf({ env }) {
  const home = makeHome({}, env);
  const desktop = openDesktop(home.env, home.places);
  onTestFinished(() => desktop[Symbol.dispose]());
  return { home, desktop };
}

/** Checks the lock on a sway that has a keyboard, with a locker whose name Jarvis can't know. */
export async function checkUnknownLocker(sway) {
  const { home, desktop } = desktopOf(sway);
  const state = () => desktop.lock.state();
  expect(await state()).toBe('unlocked');
  const onEmptyWorkspace = startSwaylock(sway.env, 'night-guard');
  await onEmptyWorkspace.hasKeyboard();
  expect(await state()).toBe('locked');
  await onEmptyWorkspace.unlock();
  await expect.poll(state).toBe('unlocked');

  const terminal = startWatched(home.env, 'foot', 'cat');
  await terminal.hasKeyboard();
  const typing = desktop.keyboard.type('x'.repeat(20_000)).catch(String);
  await expect.poll(() => terminal.keys().length).toBeGreaterThan(3);
  const locker = startSwaylock(sway.env, 'night-guard');
  expect(await typing).toContain('The screen is locked.');
  await locker.hasKeyboard();
  // A window that opens behind the lock gets the focus in sway's tree.
  startWatched(home.env, 'foot', 'cat');
  await expect.poll(() => desktop.windows.list()).toHaveLength(2);
  expect(await state()).toBe('locked');
  await locker.unlock();
  expect(locker.keys()).toEqual([]);
  await expect.poll(state).toBe('unlocked');
}

/** Checks the mouse and keyboard on a sway with a keyboard and two monitors, by what a window receives. */
export async function checkHands(sway) {
  await sway.swaymsg('output HEADLESS-1 resolution 800x600 position 0 100');
  await sway.swaymsg('output HEADLESS-2 resolution 1200x900 scale 1.5 position 800 0');
  await sway.swaymsg('focus output HEADLESS-2');
  const { home, desktop } = desktopOf(sway);
  using screen = await backEndFor(desktop, home.places).open('act');
  const monitors = (await screen.monitors()).toSorted((a, b) => a.x - b.x);
  expect(monitors).toEqual([
    { x: 0, y: 100, width: 800, height: 600 },
    { x: 800, y: 0, width: 800, height: 600 },
  ]);
  expect(await screen.capture(monitors[1])).toMatchObject({ width: 1200, height: 900 });

  const record = ['sh', '-c', 'stty raw -echo; cat > "$0"', home.path('typed')];
  const terminal = startWatched(home.env, 'foot', ...record);
  await terminal.hasKeyboard();
  await expect.poll(() => home.has('typed')).toBe(true);
  // sway counts a new window's title bar a moment late.
  await expect.poll(async () => (await screen.read('windows')).front.box.y).toBeGreaterThan(0);
  const scene = await screen.read('windows');
  const { hands } = screen;
  const inWindow = (x, y) => ({ x: scene.front.box.x + x, y: scene.front.box.y + y });
  expect(await hands.ownerAt(inWindow(50, 60), scene)).toBe('foot');
  expect(await hands.ownerAt({ x: 50, y: 200 }, scene)).toBeUndefined();

  await expect(hands.move({ x: 50, y: 50 })).rejects.toThrow('beyond the edge of the screen');
  await hands.move(inWindow(50, 60));
  await hands.button('left', true);
  await hands.move(inWindow(333, 444));
  await hands.button('left', false);
  await hands.wheel('down');
  await hands.wheel('left');
  await expect.poll(() => terminal.events('wl_pointer.axis')).toHaveLength(2);
  const values = (kind) => terminal.events(`wl_pointer.${kind}`).map((all) => all.slice(-2));
  expect(values('motion').at(-1).map(Math.floor)).toEqual([333, 444]);
  expect(values('button').join(' ')).toBe('272,1 272,0');
  expect(values('axis').join(' ')).toBe('0,15 1,-15');

  const text = 'Zoé, 日本! The quick brown fox: ПРИВЕТ мир; Ελληνικά 0123456789 JUMPS?';
  // A key that was down during the one slow check would repeat.
  let checks = 0;
  await hands.write(text, undefined, () => sleep(++checks === 3 ? 700 : 0));
  expect(checks).toBe(text.length);
  for (const keys of ['ctrl+a', 'shift+Tab', 'alt+x', 'shift+b', 'Left', 'Enter'])
    await hands.chord(keysymsOf(parseChord(keys)));
  await expect.poll(() => home.read('typed')).toBe(`${text}\x01\x1b[Z\x1bxB\x1b[D\r`);
  await expect.poll(() => terminal.keys().slice(-6)).toEqual([30, 15, 45, 48, 105, 28]);

  const locker = startSwaylock(sway.env, 'night-guard');
  await locker.hasKeyboard();
  await expect(hands.chord(keysymsOf(parseChord('Enter')))).rejects.toThrow('is locked');
  await locker.unlock();
  expect(locker.keys()).toEqual([]);
}
