import { expect, test } from 'vitest';
import { detectDesktop } from '../../src/lib/detect-desktop.ts';
import { Clipboard } from '../../src/platform/input/clipboard.ts';
import { Windows } from '../../src/platform/screen/windows.ts';

const X11 = { DISPLAY: ':1' };
const GNOME = { ...X11, WAYLAND_DISPLAY: 'wayland-0', XDG_CURRENT_DESKTOP: 'ubuntu:GNOME' };
const SWAY = { ...X11, WAYLAND_DISPLAY: 'wayland-1', SWAYSOCK: '/nowhere/sway' };

function recordPrograms() {
  const started = [];
  const record = async (name) => void started.push(name);
  return { started, programs: { output: record, launch: record } };
}

test.each([
  [{}, { sessionType: 'none', names: [] }],
  [
    { DISPLAY: '', WAYLAND_DISPLAY: '' },
    { sessionType: 'none', x11Display: undefined },
  ],
  [X11, { sessionType: 'x11', x11Display: ':1', isGnome: false, isSway: false }],
  [GNOME, { sessionType: 'wayland', names: ['ubuntu', 'GNOME'], isGnome: true, x11Display: ':1' }],
  [SWAY, { sessionType: 'wayland', isSway: true }],
])('the environment %j is detected as %j', (env, expected) => {
  expect(detectDesktop(env)).toMatchObject(expected);
});

test('on X11 the clipboard and the windows use the back ends that suit it', async () => {
  const { started, programs } = recordPrograms();
  await new Clipboard(detectDesktop(X11), programs).write('text');
  await new Windows(detectDesktop(X11), programs, {}).act('focus', { id: '1' });
  expect(started).toEqual(['xclip', 'wmctrl']);
});

test('on sway the clipboard uses wl-copy, and the windows its control socket', async () => {
  const { started, programs } = recordPrograms();
  await new Clipboard(detectDesktop(SWAY), programs).write('text');
  const windows = new Windows(detectDesktop(SWAY), programs, {});
  await expect(windows.act('focus', { id: '1' })).rejects.toThrow("sway doesn't answer at");
  expect(started).toEqual(['wl-copy']);
});

test('a desktop that no back end suits says so, and starts nothing', async () => {
  const { started, programs } = recordPrograms();
  await expect(
    new Windows(detectDesktop({ ...GNOME, XDG_CURRENT_DESKTOP: 'COSMIC' }), programs, {}).list(),
  ).rejects.toThrow("doesn't let");
  expect(started).toEqual([]);
});
