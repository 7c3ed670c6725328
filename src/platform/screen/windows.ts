import { Problem } from '../../lib/errors.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import type { DetectedDesktop } from '../../lib/detect-desktop.ts';
import { compositorOf } from '../wayland/compositors.ts';
import type { Window, WindowsBackEnd } from './window-back-ends/back-end.ts';
import { gnomeWindows, type GnomeParts } from './window-back-ends/gnome.ts';
import { kwinWindows } from './window-back-ends/kwin.ts';
import { wlrootsWindows } from './window-back-ends/wlroots.ts';
import { wmctrl } from './window-back-ends/wmctrl.ts';

export const isOwn = (application = ''): boolean => /^(org\.)?jarvis/i.test(application);

export class Windows {
  readonly #desktop: DetectedDesktop;
  readonly #programs: Programs;
  readonly #backEnds: WindowsBackEnd[];

  constructor(desktop: DetectedDesktop, programs: Programs, parts: GnomeParts) {
    this.#desktop = desktop;
    this.#programs = programs;
    const compositor = compositorOf(desktop);
    this.#backEnds = compositor
      ? [wlrootsWindows(compositor)]
      : [kwinWindows(parts.session), gnomeWindows(parts), wmctrl];
  }

  /** Jarvis's own are left out, so that no tool can close or raise its dialog. */
  async list(): Promise<Window[]> {
    const windows = await this.#backEnd().list(this.#programs);
    return windows.filter(({ application }) => !isOwn(application));
  }

  /** This may be one of Jarvis's own. */
  async active(): Promise<Window | undefined> {
    return (await this.#backEnd().list(this.#programs)).find(({ active }) => active);
  }

  async act(action: 'focus' | 'close', { id }: Window, signal?: AbortSignal): Promise<void> {
    await this.#backEnd()[action](this.#programs, id, signal);
  }

  #backEnd(): WindowsBackEnd {
    const backEnd = this.#backEnds.find((one) => one.suits(this.#desktop));
    if (!backEnd)
      throw new Problem("This Wayland desktop doesn't let programs see each other's windows.");
    return backEnd;
  }
}
