import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../../lib/errors.ts';
import { NotInstalled, type Programs } from '../../../lib/processes/programs.ts';
import { isWayland } from '../../detect.ts';
import type { KeyboardParts, TypingBackEnd } from './back-end.ts';

/** wtype waits this long after each key, which is longer than it runs between two checks. */
const KEY_MS = 10;
const RUN_MS = 4;
/** These limits end the typing when the compositor has stopped answering. */
const MAX_CHECKS = { start: 1000, perKey: 20 };
/** A piece is short enough for each character to have a key of its own in wtype's keymap. */
const PIECE = /.{1,100}/gsu;

export function wtypeTyping({ programs }: KeyboardParts): TypingBackEnd {
  return {
    suits: isWayland,
    async type(text, checkLock) {
      for (const piece of text.match(PIECE) ?? []) await typePiece(programs, piece, checkLock);
    },
  };
}

/**
 * Types through the virtual keyboard of wlroots. `check` is awaited between keys, and ends the typing by throwing.
 * wtype is held still meanwhile. Starting it anew for each key would change the keymap each time, and X11
 * applications would then read the wrong letters.
 */
async function typePiece(
  programs: Programs,
  text: string,
  check: () => Promise<void>,
): Promise<void> {
  const [wtype, setpriv] = [programs.find('wtype'), programs.find('setpriv')];
  if (!wtype) throw new NotInstalled('This needs wtype. Install the package wtype.');
  // If Jarvis were killed, it would otherwise type on unchecked, or stay held for ever.
  const [program = wtype, ...args] = [
    ...(setpriv ? [setpriv, '--pdeathsig', 'KILL'] : []),
    ...[wtype, '-d', String(KEY_MS), '--', text],
  ];
  const child = spawn(program, args, { env: programs.env, stdio: 'ignore' });
  await once(child, 'spawn');
  try {
    for (let left = MAX_CHECKS.start + MAX_CHECKS.perKey * text.length; left > 0; left--) {
      if (!child.kill('SIGSTOP')) break;
      await check();
      child.kill('SIGCONT');
      await sleep(RUN_MS);
    }
  } finally {
    child.kill('SIGKILL');
  }
  if (child.exitCode !== 0) throw new Problem("wtype couldn't type.");
}
