import { isWayland } from '../../../lib/detect-desktop.ts';
import type { WindowsBackEnd } from './back-end.ts';

const ROW = /^(0x\w+) +\d+ +(\S+) +\S+ ?(.*)$/gm;

export const wmctrl: WindowsBackEnd = {
  // Through XWayland it would see only some of the windows.
  suits: (desktop) => !isWayland(desktop),
  async list(programs) {
    const rows = (await programs.output('wmctrl', '-l', '-x')).matchAll(ROW);
    return [...rows].map(([, id = '', instanceAndClass = '', title = '']) => ({
      id,
      application: classOf(instanceAndClass),
      title,
    }));
  },
  focus: (programs, id) => programs.output('wmctrl', '-i', '-a', id),
  close: (programs, id) => programs.output('wmctrl', '-i', '-c', id),
};

/** wmctrl prints "instance.Class", and either half may have dots of its own. */
function classOf(instanceAndClass: string): string {
  const pieces = instanceAndClass.split('.');
  return pieces.slice(Math.floor(pieces.length / 2)).join('.');
}
