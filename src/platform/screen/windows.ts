import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import type { Programs } from '../../lib/processes/programs.ts';

export interface Window {
  id: string;
  application: string;
  title: string;
}

export const isOwn = (application = ''): boolean => /^(org\.)?jarvis/i.test(application);

const SwayNode = z.object({
  id: z.number(),
  name: z.string().nullish(),
  pid: z.number().optional(),
  app_id: z.string().nullish(),
  window_properties: z.object({ class: z.string().nullish() }).optional(),
  nodes: z.array(z.unknown()).default([]),
  floating_nodes: z.array(z.unknown()).default([]),
});

/** On X11 and on sway. Other Wayland desktops show one program nothing of another's windows. */
export class Windows {
  readonly #programs: Programs;

  constructor(programs: Programs) {
    this.#programs = programs;
  }

  /** Jarvis's own are left out, so that no tool can close or raise its dialog. */
  async list(): Promise<Window[]> {
    const windows = this.#isSway()
      ? inTree(JSON.parse(await this.#programs.output('swaymsg', '-t', 'get_tree')))
      : await this.#onX11();
    return windows.filter(({ application }) => !isOwn(application));
  }

  async act(action: 'focus' | 'close', { id }: Window): Promise<void> {
    if (this.#isSway())
      await this.#programs.output(
        'swaymsg',
        `[con_id=${id}]`,
        action === 'focus' ? 'focus' : 'kill',
      );
    else await this.#programs.output('wmctrl', '-i', action === 'focus' ? '-a' : '-c', id);
  }

  async #onX11(): Promise<Window[]> {
    const rows = (await this.#programs.output('wmctrl', '-l', '-x')).matchAll(
      /^(0x\w+) +\d+ +(\S+) +\S+ ?(.*)$/gm,
    );
    // The class is "instance.Class", and either half may have dots of its own.
    const classOf = (both: string): string =>
      both
        .split('.')
        .slice(Math.floor(both.split('.').length / 2))
        .join('.');
    return [...rows].map(([, id = '', both = '', title = '']) => ({
      id,
      application: classOf(both),
      title,
    }));
  }

  #isSway(): boolean {
    const { SWAYSOCK: sway, WAYLAND_DISPLAY: wayland } = this.#programs.env;
    if (wayland && !sway)
      throw new Problem("This Wayland desktop doesn't let programs see each other's windows.");
    return sway !== undefined;
  }
}

function inTree(tree: unknown): Window[] {
  const node = SwayNode.parse(tree);
  if (node.pid === undefined) return [...node.nodes, ...node.floating_nodes].flatMap(inTree);
  return [
    {
      id: String(node.id),
      application: node.app_id ?? node.window_properties?.class ?? '',
      title: node.name ?? '',
    },
  ];
}
