import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { scratch } from './home.ts';

const LUA = { 'hl.dsp.focus': 'focus', 'hl.dsp.window.close': 'close', 'hl.dsp.window.pin': 'pin' };
const CONF = { focuswindow: 'focus', closewindow: 'close', pin: 'pin' };

/** A window as Hyprland lists it. */
export const hyprlandClient = (address, application, more = {}) => ({
  address,
  mapped: true,
  hidden: false,
  at: [10, 10],
  size: [600, 400],
  workspace: { id: 1, name: '1' },
  floating: false,
  monitor: 0,
  class: application,
  title: `A window of ${application}`,
  pid: 100,
  xwayland: false,
  pinned: false,
  fullscreen: 0,
  focusHistoryID: 0,
  ...more,
});

/**
 * Stands for Hyprland's control socket, since Hyprland itself needs a GPU. It follows Hyprland's HyprCtl.cpp: one
 * request to a connection, flags before a slash, and dispatchers in the language of the configuration alone.
 */
export async function mockHyprland(language = 'lua') {
  const runtime = scratch();
  const state = {
    locked: false,
    clients: [],
    active: undefined,
    layers: ['waybar'],
    cursor: { x: 0, y: 0 },
    specialWorkspace: 0,
  };
  const queries = {
    locked: () => ({ locked: state.locked }),
    clients: () => state.clients,
    activewindow: () => state.clients.find(({ address }) => address === state.active) ?? {},
    monitors: () => [
      { activeWorkspace: { id: 1 }, specialWorkspace: { id: state.specialWorkspace } },
    ],
    layers: () => ({ 'DP-1': { levels: { 2: state.layers.map((namespace) => ({ namespace })) } } }),
    cursorpos: () => state.cursor,
  };
  const dispatch = (text) => {
    const [, name, address] =
      (language === 'lua'
        ? /^([\w.]+)\(\{ window = "address:(\w+)" \}\)$/
        : /^(\w+) address:(\w+)$/
      ).exec(text) ?? [];
    const action = (language === 'lua' ? LUA : CONF)[name];
    if (!action) return language === 'lua' ? `error: ')' expected` : 'Invalid dispatcher';
    const client = state.clients.find((one) => one.address === address);
    if (!client) return 'No such window found';
    if (action === 'focus') state.active = address;
    if (action === 'close') state.clients = state.clients.filter((one) => one !== client);
    if (action === 'pin') client.pinned = !client.pinned;
    return 'ok';
  };
  const answer = (request) => {
    const [, flags, name, rest] = /^(\w*)\/(\w+) ?(.*)$/s.exec(request) ?? [];
    if (name === 'dispatch') return dispatch(rest);
    return flags === 'j' && queries[name] ? JSON.stringify(queries[name]()) : 'unknown request';
  };
  const server = createServer((socket) =>
    socket.once('data', (request) => socket.end(answer(String(request)))),
  );
  mkdirSync(`${runtime}/hypr/abc_1`, { recursive: true });
  await once(server.listen(`${runtime}/hypr/abc_1/.socket.sock`), 'listening');
  const stop = () => new Promise((closed) => server.close(closed));
  onTestFinished(stop);
  const env = {
    XDG_CURRENT_DESKTOP: 'Hyprland',
    XDG_RUNTIME_DIR: runtime,
    WAYLAND_DISPLAY: 'wayland-1',
    HYPRLAND_INSTANCE_SIGNATURE: 'abc_1',
  };
  return { env, state, queries, stop };
}
