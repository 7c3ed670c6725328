import { Problem } from '../../lib/errors.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import type { DetectedDesktop } from '../detect.ts';
import type { Window, WindowsBackEnd } from './window-back-ends/back-end.ts';
import { sway } from './window-back-ends/sway.ts';
import { wmctrl } from './window-back-ends/wmctrl.ts';

const BACK_ENDS = [sway, wmctrl];

export const isOwn = (application = ''): boolean => /^(org\.)?jarvis/i.test(application);

export class Windows {
  readonly #desktop: DetectedDesktop;
  readonly #programs: Programs;

  constructor(desktop: DetectedDesktop, programs: Programs) {
    this.#desktop = desktop;
    this.#programs = programs;
  }

  /** Jarvis's own are left out, so that no tool can close or raise its dialog. */
  async list(): Promise<Window[]> {
    const windows = await this.#backEnd().list(this.#programs);
    return windows.filter(({ application }) => !isOwn(application));
  }

  async act(action: 'focus' | 'close', { id }: Window): Promise<void> {
    await this.#backEnd()[action](this.#programs, id);
  }

  #backEnd(): WindowsBackEnd {
    const backEnd = BACK_ENDS.find((one) => one.suits(this.#desktop));
    if (!backEnd)
      throw new Problem("This Wayland desktop doesn't let programs see each other's windows.");
    return backEnd;
  }
}
