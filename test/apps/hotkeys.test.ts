import { expect, onTestFinished, test, vi } from 'vitest';
import { Hotkeys } from '../../src/apps/daemon/hotkeys.ts';
import { LazyBus } from '../../src/platform/dbus/lazy-bus.ts';
import { detectDesktop } from '../../src/lib/detect-desktop.ts';
import { ShortcutsDeclined } from '../../src/platform/input/shortcuts.ts';

const WANTED = { listen: 'Ctrl+Alt+Space', dictate: 'Ctrl+Alt+D' };

function hotkeysOn(env, bindShortcuts) {
  const [commands, told, notices, launched] = [[], [], [], []];
  const settings = { current: { hotkey: WANTED.listen, dictation_hotkey: WANTED.dictate } };
  const hotkeys = new Hotkeys({
    assistant: {
      press: (holdable) => commands.push(['press', holdable]),
      dictate: (holdable) => commands.push(['dictate', holdable]),
      release: (heldMs) => commands.push(['release', heldMs]),
    },
    desktop: {
      detected: detectDesktop(env),
      session: new LazyBus(undefined),
      programs: { launch: async (name) => launched.push(name) },
      bindShortcuts,
    },
    settings,
    emit: ({ text }) => notices.push(text),
    log: { info: () => undefined },
  });
  hotkeys.start((keys) => told.push(keys));
  return { hotkeys, settings, commands, told, notices, launched };
}

const X11 = { DISPLAY: ':0' };
const WAYLAND = { DISPLAY: ':0', WAYLAND_DISPLAY: 'wayland-0' };

test('a held key that repeats is one press, and its release tells how long it was held', () => {
  const { hotkeys, commands } = hotkeysOn(X11);
  for (const at of [1000, 1600, 1630, 2500]) hotkeys.press('dictate', at);
  hotkeys.release(2600);
  expect(commands).toEqual([
    ['dictate', true],
    ['release', 1600],
  ]);
});

test('a press counts again when the desktop lost the release of the one before', () => {
  const { hotkeys, commands } = hotkeysOn(X11);
  for (const at of [1000, 5000]) hotkeys.press('listen', at);
  expect(commands).toHaveLength(2);
});

test('a tap whose release arrives before its press is not taken as held', () => {
  const { hotkeys, commands } = hotkeysOn(X11);
  hotkeys.release(1050);
  hotkeys.press('listen', 1000);
  expect(commands).toEqual([['press', false]]);
});

test.each([
  ['press', 1000, 'release', 1002],
  ['press', 1002, 'release', 1000],
  ['release', 1002, 'press', 1000],
  ['release', 1000, 'press', 1002],
])(
  'no key stays held after a %s that started at %i and a %s at %i, and the next can be held',
  (first, firstAt, second, secondAt) => {
    const { hotkeys, commands } = hotkeysOn(X11);
    const report = {
      press: (at) => hotkeys.press('dictate', at),
      release: (at) => hotkeys.release(at),
    };
    report[first](firstAt);
    report[second](secondAt);
    expect(commands.at(-1)).not.toEqual(['dictate', true]);
    report.press(1500);
    expect(commands.at(-1)).toEqual(['dictate', true]);
  },
);

test('keys that the portal has are not also grabbed, and new settings end the old binding', () => {
  const requests = [];
  const { hotkeys, settings, told } = hotkeysOn(WAYLAND, async (request) => {
    requests.push(request);
    request.onBound({ listen: 'Super+J' });
  });
  expect(told).toEqual([{ grab: {}, shown: 'Super+J' }]);
  expect(hotkeys.status).toEqual({ through: 'portal', keys: { listen: 'Super+J' } });

  hotkeys.followSettings();
  settings.current.hotkey = 'Ctrl+K';
  hotkeys.followSettings();
  expect(requests.map(({ shortcuts, signal }) => [shortcuts.listen.keys, signal.aborted])).toEqual([
    ['Ctrl+Alt+Space', true],
    ['Ctrl+K', false],
  ]);
});

test.each([
  [new Error('No such interface'), undefined, 0],
  [new ShortcutsDeclined('No'), 'declined', 1],
])('when the portal fails with "%s", the keys are grabbed', async (error, portal, noticeCount) => {
  const { hotkeys, told, notices } = hotkeysOn(WAYLAND, () => Promise.reject(error));
  await expect.poll(() => told).toEqual([{ grab: WANTED }]);
  expect(hotkeys.status).toMatchObject({ through: 'x11', portal });
  expect(notices).toHaveLength(noticeCount);
});

test.each([
  ['GNOME', 'a hold', [600, 30, 900, 30], [['release', 1560]]],
  ['GNOME', 'a tap', [], [['release', 0]]],
  ['KDE', 'a hold', [600, 30], []],
])(
  'on %s, %s whose release is never told ends only where held keys are known to repeat',
  (name, _, gaps, releases) => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    let onDown;
    const { commands } = hotkeysOn({ ...WAYLAND, XDG_CURRENT_DESKTOP: name }, async (request) => {
      ({ onDown } = request.shortcuts.listen);
    });
    onDown();
    for (const gap of gaps) {
      vi.advanceTimersByTime(gap);
      onDown();
    }
    expect(commands).toEqual([['press', true]]);
    vi.advanceTimersByTime(2000);
    expect(commands.slice(1)).toEqual(releases);
  },
);

test('a hotkey that the desktop keeps for itself is named, and declined keys can be asked for again', async () => {
  const answers = [
    () => Promise.reject(new ShortcutsDeclined('No')),
    async ({ onBound }) => onBound({ dictate: WANTED.dictate }),
  ];
  const { hotkeys, notices } = hotkeysOn(WAYLAND, (request) => answers.shift()(request));
  await expect.poll(() => hotkeys.status.portal).toBe('declined');
  hotkeys.askAgain();
  expect(hotkeys.status).toEqual({ through: 'portal', keys: { dictate: WANTED.dictate } });
  expect(notices.at(-1)).toContain('Ctrl+Alt+Space, which may be taken');
});

test('while a hotkey is being recorded, the keys are let go and a press starts nothing', () => {
  const { hotkeys, commands, told } = hotkeysOn(X11);
  hotkeys.pause(true);
  hotkeys.press('listen');
  hotkeys.pause(false);
  expect([commands, told.map(({ grab }) => grab)]).toEqual([[], [WANTED, {}, WANTED]]);
});

test.each([
  ['has a dialog', () => Promise.resolve(), []],
  [
    'fails to open its dialog',
    () => Promise.reject(new Error('No such method')),
    ['systemsettings'],
  ],
  ['has no dialog', undefined, ['systemsettings']],
])(
  "when the portal %s, the user still gets to the desktop's shortcuts",
  async (_, configure, programs) => {
    const { hotkeys, launched } = hotkeysOn(
      { ...WAYLAND, XDG_CURRENT_DESKTOP: 'KDE' },
      async (request) => {
        if (configure) request.onConfigurable(configure);
      },
    );
    await hotkeys.openDesktopSettings();
    expect(launched).toEqual(programs);
  },
);
