import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { useDesktop } from '../../test/support/desktop.ts';
import { makeHome } from '../../test/support/home.ts';
import { start } from '../../test/support/processes.ts';
import { HOTKEY, launch, RITUAL_OVER } from '../support/app.ts';

const ROUNDS = 21;
const IDLE_SECONDS = 10;

const desktop = useDesktop();

function megabytesOf(pid, measure) {
  const totals = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8');
  return (new RegExp(`^${measure}:\\s+(\\d+)`, 'm').exec(totals)[1] / 1024).toFixed(0);
}

/** The kernel counts a process's own time and its system time in hundredths of a second. */
function processorMsOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/.*\) /s, '').split(' ');
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

/**
 * The time runs from starting xdotool, which presses the keys, until the X server reports that the window is on the
 * screen. The page has been painted by then.
 */
test('hotkey to visible HUD, and what the closed HUD costs', async () => {
  const app = await launch(desktop, makeHome(RITUAL_OVER, { ANTHROPIC_API_KEY: 'unused' }));
  const hud = await app.page('hud');
  const watcher = start('stdbuf', ['-oL', 'xev', '-root', '-event', 'substructure'], {
    env: { ...desktop.env, PATH: process.env.PATH },
  });
  let shown;
  watcher.child.stdout.on('data', (lines) => {
    if (/^MapNotify/m.test(lines)) shown?.resolve(performance.now());
  });
  await app.closes('hud');

  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await sleep(1000);
    shown = Promise.withResolvers();
    const begun = performance.now();
    await desktop.press(HOTKEY);
    times.push((await shown.promise) - begun);
    await app.hudShows('Listening');
    await desktop.bus.call('Stop');
    await desktop.bus.reaches('idle');
    await hud.getByRole('button', { name: 'Close' }).click();
    await app.closes('hud');
  }

  const pid = await app.electron.evaluate(({ webContents }) =>
    webContents
      .getAllWebContents()
      .find((contents) => contents.getURL().endsWith('/hud.html'))
      .getOSProcessId(),
  );
  // The page collects its garbage in the first seconds.
  await sleep(IDLE_SECONDS * 1000);
  const before = processorMsOf(pid);
  await sleep(IDLE_SECONDS * 1000);
  times.sort((a, b) => a - b);
  console.log(
    `hotkey to visible HUD: p50 ${times[ROUNDS >> 1].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`,
  );
  console.log(
    `closed HUD: ${megabytesOf(pid, 'Pss')} MB, of which ${megabytesOf(pid, 'Pss_Anon')} MB isn't shared files; ${processorMsOf(pid) - before} ms of processor time in ${IDLE_SECONDS} s`,
  );
});
