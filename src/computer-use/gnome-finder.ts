import { setTimeout as sleep } from 'node:timers/promises';
import type { Accessibility, Toplevel } from '../platform/screen/accessibility.ts';
import { isApplicationWindow, locate, type GnomeShell } from '../platform/screen/gnome-shell.ts';
import { contains } from '../protocol/geometry.ts';
import { keysymsOf, parseChord } from './keys.ts';
import type { Pane } from './screen.ts';
import { controlsAt, type WindowFinder } from './window-finder.ts';

const MAX_WINDOWS = 20;
const SWITCH_MS = 300;

interface Survey {
  all: Toplevel[];
  windows: Toplevel[];
  front: Toplevel | undefined;
}

const paneOf = ({ ref, application, title }: Toplevel): Pane => ({
  key: ref.join(),
  application,
  title,
});

/** Only AT-SPI names the windows here, so an application without it is unknown. On a desktop other than GNOME, so are their places. */
export function gnomeFinder(
  tree: Accessibility,
  shell: GnomeShell,
  press: (keysyms: number[]) => Promise<void>,
): WindowFinder {
  let lastActive = '';

  async function survey(): Promise<Survey> {
    // The shell is this process's parent, and goes by Electron's name here.
    const all = (await tree.toplevels()).map((one) =>
      one.pid === process.ppid ? { ...one, application: 'Jarvis' } : one,
    );
    const windows = all.filter(isApplicationWindow);
    const active = windows.find((one) => one.active);
    // A window isn't called active while its menu is open.
    const last = windows.find(({ ref }) => ref.join() === lastActive);
    const controls = last && !active ? await tree.controls(last, last.box) : [];
    const hasMenu =
      controls.some(({ role, states }) => role === 'menu' && states.includes('selected')) ||
      all.some(({ popup, pid }) => popup && pid === last?.pid);
    if (active) lastActive = active.ref.join();
    return { all, windows, front: active ?? (hasMenu ? last : undefined) };
  }

  async function frontKey(): Promise<string | undefined> {
    const { front } = await survey();
    return front && paneOf(front).key;
  }

  return {
    async read(depth) {
      const { all, windows, front } = await survey();
      const others = windows.filter((one) => one !== front).map(paneOf);
      if (!front || depth === 'windows')
        return { front: front && paneOf(front), controls: [], others };
      const surfaces = await shell.surfaces(all);
      const box = locate(front, surfaces);
      const above = surfaces.slice(surfaces.findLastIndex((one) => locate(front, [one])) + 1);
      const controls = await controlsAt(tree, front, all, { box: box ?? front.box, above });
      return { front: { ...paneOf(front), box }, controls, others, toolkit: front.toolkit };
    },
    ownerAt(point, { front, controls }) {
      const boxes = front?.box ? [front.box, ...controls.map(({ box }) => box)] : [];
      return Promise.resolve(
        boxes.some((box) => contains(box, point)) ? front?.application : undefined,
      );
    },
    frontKey,
    // The overview would hide the border, so this goes through the windows as the user's keys do.
    async focus({ key }, proceed) {
      for (let presses = 0; (await frontKey()) !== key; presses++) {
        if (presses === MAX_WINDOWS)
          throw new Error(
            "I couldn't reach that window. If it is on another workspace, bring it to the front with the tool for windows.",
          );
        await proceed();
        await press(keysymsOf(parseChord('alt+shift+Escape')));
        await sleep(SWITCH_MS);
      }
    },
  };
}
