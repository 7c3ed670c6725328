import { basename } from 'node:path';
import type { Programs } from '../../lib/processes/programs.ts';
import type { DetectedDesktop } from '../../lib/detect-desktop.ts';

/** Each terminal wants these arguments before the command that it is to run. The preferred ones come first. */
const TERMINALS = new Map([
  ['ptyxis', ['--']],
  ['kgx', ['-e']],
  ['gnome-terminal', ['--']],
  ['konsole', ['-e']],
  ['xfce4-terminal', ['-x']],
  ['mate-terminal', ['-x']],
  ['cosmic-term', ['-e']],
  ['ghostty', ['-e']],
  ['kitty', []],
  ['alacritty', ['-e']],
  ['wezterm', ['start', '--']],
  ['foot', []],
  ['terminator', ['-x']],
  ['tilix', ['-e']],
  ['qterminal', ['-e']],
  ['lxterminal', ['-e']],
  ['urxvt', ['-e']],
  ['st', ['-e']],
  ['xterm', ['-e']],
  ['x-terminal-emulator', ['-e']],
  ['xdg-terminal-exec', []],
]);
const OWN_TERMINALS = new Map([
  ['KDE', 'konsole'],
  ['XFCE', 'xfce4-terminal'],
  ['MATE', 'mate-terminal'],
  ['LXQt', 'qterminal'],
  ['COSMIC', 'cosmic-term'],
]);

/** Gives the words that run a command in the user's choice of terminal, or else the desktop's own, or any other. */
export function findTerminal(
  programs: Programs,
  { names, sessionType }: Pick<DetectedDesktop, 'names' | 'sessionType'>,
): string[] | undefined {
  const candidates = [
    programs.env.TERMINAL ?? [],
    'xdg-terminal-exec',
    names.flatMap((name) => OWN_TERMINALS.get(name) ?? []),
    [...TERMINALS.keys()],
  ].flat();
  for (const name of candidates) {
    const path = programs.find(name);
    const needsWayland = basename(name) === 'foot';
    if (path && !(needsWayland && sessionType === 'x11'))
      return [path, ...(TERMINALS.get(basename(name)) ?? ['-e'])];
  }
  return undefined;
}
