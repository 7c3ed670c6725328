import { z } from 'zod';
import { attempt, Problem } from '../../lib/errors.ts';
import type { Point } from '../../protocol/geometry.ts';
import type { Compositor, CompositorWindow } from './compositor.ts';
import { exchange } from './control-socket.ts';

const Pair = z.tuple([z.number(), z.number()]);
const Workspace = z.object({ id: z.number() });
const Client = z.object({
  address: z.string(),
  mapped: z.boolean(),
  hidden: z.boolean(),
  at: Pair,
  size: Pair,
  workspace: Workspace,
  floating: z.boolean(),
  pinned: z.boolean(),
  /** This was a flag before Hyprland 0.42, and is a mode since. */
  fullscreen: z.coerce.boolean(),
  class: z.string(),
  title: z.string(),
  pid: z.number(),
  focusHistoryID: z.number(),
});
type Client = z.infer<typeof Client>;
const Monitor = z.object({ activeWorkspace: Workspace, specialWorkspace: Workspace });
const Layers = z.record(
  z.string(),
  z.object({ levels: z.record(z.string(), z.array(z.object({ namespace: z.string() }))) }),
);

/** Hyprland still calls a window active while a launcher has the keyboard, so these are known by their layers' names. */
const LAUNCHERS = /^(launcher|rofi|wofi|tofi|menu|walker|anyrun|vicinae|hyprlauncher)$/;

/** Each action has one name in the older configuration format, and another in Lua. */
const DISPATCHERS = {
  focus: { conf: 'focuswindow', lua: 'hl.dsp.focus' },
  close: { conf: 'closewindow', lua: 'hl.dsp.window.close' },
  pin: { conf: 'pin', lua: 'hl.dsp.window.pin' },
};

/** Talks to Hyprland as `hyprctl` does, which is too slow to start before each key. */
export class Hyprland implements Compositor {
  readonly #socket: string;

  constructor(socket: string) {
    this.#socket = socket;
  }

  async isLocked(): Promise<boolean> {
    return (await this.#query('locked', z.object({ locked: z.boolean() }))).locked;
  }

  async windows(): Promise<CompositorWindow[]> {
    const [clients, active, monitors, layers] = await Promise.all([
      this.#clients(),
      this.#query('activewindow', z.object({ address: z.string().optional() })),
      this.#query('monitors', z.array(Monitor)),
      this.#query('layers', Layers),
    ]);
    const special = monitors.map(({ specialWorkspace }) => specialWorkspace.id);
    const shown = [...special, ...monitors.map(({ activeWorkspace }) => activeWorkspace.id)];
    const launcherIsOpen = Object.values(layers)
      .flatMap(({ levels }) => Object.values(levels).flat())
      .some(({ namespace }) => LAUNCHERS.test(namespace));
    const isActive = ({ address }: Client): boolean => address === active.address;
    // Hyprland doesn't tell its stacking order. Each of these outranks all that follow it.
    const rank = (client: Client): number =>
      [
        client.pinned,
        special.includes(client.workspace.id),
        client.fullscreen || (client.floating && isActive(client)),
        client.floating,
      ].reduce((sum, holds) => 2 * sum + Number(holds), 0);
    return clients
      .toSorted((a, b) => rank(a) - rank(b) || b.focusHistoryID - a.focusHistoryID)
      .map((client) => ({
        id: client.address,
        application: client.class,
        title: client.title,
        pid: client.pid,
        box: { x: client.at[0], y: client.at[1], width: client.size[0], height: client.size[1] },
        visible: !client.hidden && (client.pinned || shown.includes(client.workspace.id)),
        focused: isActive(client) && !launcherIsOpen,
      }));
  }

  focus(id: string): Promise<void> {
    return this.#dispatch('focus', id);
  }

  close(id: string): Promise<void> {
    return this.#dispatch('close', id);
  }

  pointer(): Promise<Point> {
    return this.#query('cursorpos', z.object({ x: z.number(), y: z.number() }));
  }

  async pin(title: string): Promise<void> {
    // The dispatcher toggles, so a window that is pinned already is left alone.
    for (const client of await this.#clients())
      if (client.title === title && !client.pinned) await this.#dispatch('pin', client.address);
  }

  async #clients(): Promise<Client[]> {
    return (await this.#query('clients', z.array(Client))).filter(({ mapped }) => mapped);
  }

  /** A Hyprland that is configured in Lua takes only Lua here, and any other calls that an invalid dispatcher. */
  async #dispatch(action: keyof typeof DISPATCHERS, address: string): Promise<void> {
    if (!/^0x[\da-f]+$/.test(address)) throw new Problem(`Hyprland has no window ${address}.`);
    const { conf, lua } = DISPATCHERS[action];
    let reply = await this.#ask(`/dispatch ${lua}({ window = "address:${address}" })`);
    if (/^invalid dispatcher/i.test(reply))
      reply = await this.#ask(`/dispatch ${conf} address:${address}`);
    if (reply !== 'ok') throw new Problem(`Hyprland refused: ${reply}`);
  }

  async #query<T>(name: string, shape: z.ZodType<T>): Promise<T> {
    const reply = await this.#ask(`j/${name}`);
    const parsed = shape.safeParse(attempt((): unknown => JSON.parse(reply)));
    if (parsed.success) return parsed.data;
    throw new Problem(`I can't read Hyprland's answer to "${name}": ${reply.slice(0, 80)}`);
  }

  async #ask(request: string): Promise<string> {
    return (await exchange({ name: 'Hyprland', socket: this.#socket }, request)).toString().trim();
  }
}
