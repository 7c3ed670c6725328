import type { Programs } from '../../../lib/processes/programs.ts';
import type { DesktopBackEnd } from '../../detect.ts';

export interface Window {
  id: string;
  application: string;
  title: string;
}

export interface WindowsBackEnd extends DesktopBackEnd {
  list(programs: Programs): Promise<Window[]>;
  focus(programs: Programs, id: string): Promise<unknown>;
  close(programs: Programs, id: string): Promise<unknown>;
}
