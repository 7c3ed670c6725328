import type { Programs } from '../../../lib/processes/programs.ts';
import type { DesktopBackEnd } from '../../../lib/detect-desktop.ts';

export interface Window {
  id: string;
  application: string;
  title: string;
  /** Only some compositors tell these. */
  pid?: number;
  active?: boolean;
}

export interface WindowsBackEnd extends DesktopBackEnd {
  list(programs: Programs): Promise<Window[]>;
  /** The signal ends the waiting, where the desktop first asks the user. */
  focus(programs: Programs, id: string, signal?: AbortSignal): Promise<unknown>;
  close(programs: Programs, id: string, signal?: AbortSignal): Promise<unknown>;
}
