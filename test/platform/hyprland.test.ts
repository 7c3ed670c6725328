import { expect, test } from 'vitest';
import { wlrootsHands } from '../../src/computer-use/wlroots-hands.ts';
import { detectDesktop } from '../../src/lib/detect-desktop.ts';
import { ScreenLock } from '../../src/platform/screen/lock.ts';
import { compositorOf } from '../../src/platform/wayland/compositors.ts';
import { hyprlandClient, mockHyprland } from '../support/hyprland.ts';
import { startJarvis } from '../support/jarvis.ts';

/** hypridle owns the screen saver's name, and has no GetActive. */
const BUS_WITH_HYPRIDLE = {
  names: async () => ['org.freedesktop.ScreenSaver'],
  at: () => {
    const refuse = () => Promise.reject(new Error('Unknown method'));
    return { call: refuse, getAll: refuse };
  },
};

async function hyprlandWith(clients, language) {
  const hyprland = await mockHyprland(language);
  Object.assign(hyprland.state, { clients, active: clients[0]?.address });
  return { ...hyprland, compositor: compositorOf(detectDesktop(hyprland.env)) };
}

test('the lock state is what Hyprland says, beside hypridle, and unknown when it says nothing', async () => {
  const { env, state, queries, stop } = await mockHyprland();
  const [session, system] = [BUS_WITH_HYPRIDLE, BUS_WITH_HYPRIDLE];
  const lock = new ScreenLock({ desktop: detectDesktop(env), session, system });
  expect(await lock.state()).toBe('unlocked');
  state.locked = true;
  expect(await lock.state()).toBe('locked');
  delete queries.locked;
  expect(await lock.state()).toBe('unknown');
  await stop();
  expect(await lock.state()).toBe('unknown');
});

test.each(['lua', 'conf'])(
  'windows are listed, focused and closed on a Hyprland that is configured in %s',
  async (language) => {
    const { env, state, compositor } = await hyprlandWith(
      [
        hyprlandClient('0xa1', 'kitty'),
        hyprlandClient('0xb2', 'firefox', { title: 'Café "news"', workspace: { id: 2 } }),
        hyprlandClient('0xc3', 'Jarvis'),
        hyprlandClient('0xd4', 'closing', { mapped: false }),
      ],
      language,
    );
    const { direct } = await startJarvis({ env });
    expect((await direct('list_windows')).split('\n')).toEqual([
      '0xa1 kitty: A window of kitty',
      '0xb2 firefox: Café "news"',
    ]);
    await direct('focus_window', { window: 'firefox' });
    expect(state.active).toBe('0xb2');
    await direct('close_window', { window: 'kitty' });
    await expect(compositor.focus('0xa1')).rejects.toThrow('Hyprland refused: No such window');
    await expect(compositor.focus('0x1" }) os.exit()')).rejects.toThrow('has no window');
  },
);

test.each(['lua', 'conf'])(
  'the chrome is pinned once, and nothing else is, in %s',
  async (language) => {
    const chrome = hyprlandClient('0xc3', 'Jarvis', { title: 'Jarvis: screen', floating: true });
    const { state, compositor } = await hyprlandWith(
      [hyprlandClient('0xa1', 'kitty'), chrome],
      language,
    );
    await compositor.pin('Jarvis: screen');
    await compositor.pin('Jarvis: screen');
    expect(state.clients.map(({ pinned }) => pinned)).toEqual([false, true]);
  },
);

test('a click reaches the highest window that shows, and no window has the keys while a launcher is open', async () => {
  const { state, compositor } = await hyprlandWith([
    hyprlandClient('0x1', 'tiled'),
    hyprlandClient('0x2', 'floating', { floating: true, size: [100, 100], focusHistoryID: 3 }),
    hyprlandClient('0x3', 'elsewhere', { floating: true, workspace: { id: 2 } }),
    hyprlandClient('0x4', 'scratchpad', { workspace: { id: -98 }, focusHistoryID: 4 }),
  ]);
  const hands = wlrootsHands({ compositor });
  const ownerAt = (x, y) => hands.ownerAt({ x, y }, { controls: [] });
  expect(await ownerAt(50, 50)).toBe('floating');
  expect(await ownerAt(300, 300)).toBe('tiled');
  expect(await ownerAt(900, 50)).toBeUndefined();
  state.specialWorkspace = -98;
  expect(await ownerAt(50, 50)).toBe('scratchpad');

  expect(await hands.frontKey()).toBe('0x1');
  state.layers.push('rofi');
  expect(await hands.frontKey()).toBeUndefined();
});

test("the user's mouse is told from ours, and a pointer that goes astray breaks the step off", async () => {
  const { state, compositor } = await hyprlandWith([]);
  const pointer = { move: async ({ x, y }) => void (state.cursor = { x: Math.min(x, 999), y }) };
  const monitors = async () => [{ x: 0, y: 0, width: 2000, height: 800 }];
  const hands = wlrootsHands({ compositor, pointer, monitors });
  await hands.move({ x: 300, y: 200 });
  expect(await hands.disturbed()).toBe(false);
  state.cursor = { x: 340, y: 200 };
  expect([await hands.disturbed(), await hands.disturbed()]).toEqual([true, false]);
  await expect(hands.move({ x: 1500, y: 200 })).rejects.toThrow("didn't go where I sent it");
});

test('a socket that is left in the environment from another desktop is ignored', () => {
  const env = {
    WAYLAND_DISPLAY: 'wayland-1',
    SWAYSOCK: '/run/s',
    HYPRLAND_INSTANCE_SIGNATURE: 'a',
  };
  const on = (name) => compositorOf(detectDesktop({ ...env, XDG_CURRENT_DESKTOP: name }));
  expect(['sway', 'Hyprland', 'ubuntu:GNOME'].map((name) => on(name)?.constructor.name)).toEqual([
    'Sway',
    'Hyprland',
    undefined,
  ]);
});
