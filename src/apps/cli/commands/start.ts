import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { OPEN_PAGE } from '../../../protocol/constants.ts';
import { Problem } from '../../../lib/errors.ts';
import { KEYS_ON_STDIN, splitKeys } from '../../../lib/secrets/keys.ts';
import { placesOf } from '../../../lib/places.ts';
import { detectDesktop } from '../../../lib/detect-desktop.ts';
import { tell } from '../output.ts';

/** Chromium gives its environment to all its helpers before any of our code runs, so keys go by a pipe. */
const HAND_OVER_KEYS = 'json=$KEYS; unset KEYS; exec "$@" <<END\n$json\nEND';

/**
 * Replaces this process with the tray app, or raises the one that is running. Any page, even "last", opens the main window.
 */
export async function start(page?: string): Promise<void> {
  const { sessionType, x11Display } = detectDesktop(process.env);
  if (sessionType === 'none') {
    if (page !== undefined) throw new Problem('There is no display to open a window on.');
    tell('There is no display, so this is a typed conversation. Ctrl+D ends it.');
    await (await import('../conversation.ts')).converse();
    return;
  }
  const { app } = placesOf(process.env);
  const packaged = 'electron' in process.versions;
  const electron = packaged ? process.execPath : join(app, '.runtime', 'electron', 'electron');
  if (!existsSync(electron)) throw new Problem('Electron is missing. Run scripts/setup.');
  const args = [
    ...(packaged ? [] : [app]),
    // Wayland lets no window place itself, stay on top or appear unfocused. XWayland does.
    ...(x11Display ? ['--ozone-platform=x11'] : []),
    // Chromium refuses to start its sandbox as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    // Chromium's own errors are about things that Jarvis doesn't use.
    '--log-level=3',
    ...(page === undefined ? [] : [OPEN_PAGE + page]),
  ];
  delete process.env.ELECTRON_RUN_AS_NODE;
  const { keys, rest } = splitKeys(process.env);
  const command = ['sh', '-c', HAND_OVER_KEYS, 'sh', electron, ...args, KEYS_ON_STDIN];
  process.execve?.('/bin/sh', command, { ...rest, KEYS: JSON.stringify(keys) });
}
