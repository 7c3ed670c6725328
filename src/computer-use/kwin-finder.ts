import type { Accessibility, Toplevel } from '../platform/screen/accessibility.ts';
import type { Kwin, KwinWindow } from '../platform/screen/kwin.ts';
import { contains, type Rect } from '../protocol/geometry.ts';
import type { Pane } from './screen.ts';
import { controlsAt, type WindowFinder } from './window-finder.ts';

const paneOf = ({ id, application, title, frame, showing }: KwinWindow): Pane => ({
  key: id,
  application,
  title,
  box: showing ? frame : undefined,
});

/** KWin knows every window and its place, and AT-SPI adds the controls of those that have it. */
export function kwinFinder(tree: Accessibility, kwin: Kwin): WindowFinder {
  const survey = async (): Promise<KwinWindow[]> =>
    // The shell is this process's parent.
    (await kwin.survey()).windows.map((one) =>
      one.pid === process.ppid ? { ...one, application: 'Jarvis' } : one,
    );

  return {
    async read(depth) {
      const windows = await survey();
      const front = windows.find(({ active }) => active);
      const others = windows.filter((one) => one.listed && one !== front).map(paneOf);
      const scene = { front: front && paneOf(front), controls: [], others };
      if (!front || depth === 'windows') return scene;
      const all = await tree.toplevels();
      const window = toplevelOf(front, all);
      if (!window) return scene;
      const above = windows
        .slice(windows.indexOf(front) + 1)
        .filter(({ popup, showing, pid }) => popup && showing && pid === front.pid)
        .map(({ frame }) => frame);
      const controls = await controlsAt(tree, window, all, { box: boxOf(window, front), above });
      return { ...scene, controls, toolkit: window.toolkit };
    },
    async ownerAt(point) {
      const windows = await survey();
      const top = windows.findLast(({ showing, frame }) => showing && contains(frame, point));
      // A menu goes by its program's file name, which may differ from its window's name.
      const front = windows.find(({ active }) => active);
      return (top?.popup && top.pid === front?.pid ? front : top)?.application;
    },
    frontKey: async () => (await survey()).find(({ active }) => active)?.id,
    focus: ({ key }) => kwin.focus(key),
    pointer: () => kwin.pointer(),
    monitors: async () => (await kwin.survey()).monitors,
  };
}

function toplevelOf({ pid, title }: KwinWindow, all: Toplevel[]): Toplevel | undefined {
  // KWin's title may go on with the application's name or a number.
  const fits = (one: Toplevel): boolean => one.title !== '' && title.startsWith(one.title);
  // A sandboxed application has another process id on the bus.
  const own = all.filter((one) => !one.popup && (one.pid === pid || (one.active && fits(one))));
  return own.find(({ active }) => active) ?? own.find(fits);
}

/** Toolkits differ in what they count to a window, so this takes whichever of its boxes has the same shape. */
function boxOf({ box }: Toplevel, { content, surface, frame }: KwinWindow): Rect {
  const misfit = ({ width, height }: Rect): number =>
    Math.abs(height - (box.height * width) / Math.max(1, box.width)) + Number(width !== box.width);
  return [surface, frame].reduce((best, one) => (misfit(one) < misfit(best) ? one : best), content);
}
