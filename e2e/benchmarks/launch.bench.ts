import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { Bus, BUS_DAEMON } from '../../src/platform/dbus/bus.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { makeHome, ROOT } from '../../test/support/home.ts';
import { firstLine, start } from '../../test/support/processes.ts';
import { RITUAL_OVER } from '../support/app.ts';

const BARE = `const { app, BrowserWindow } = require('electron');
app.disableHardwareAcceleration();
app.whenReady().then(() => new BrowserWindow().loadURL('data:text/html,Hello')).then(() => console.log('ready'));`;

const desktop = useDesktop();

/** Jarvis is ready when it takes its name on the bus, which it does once it has sent the shell its hotkey. */
test('launch against a bare Electron window', async () => {
  const home = makeHome(RITUAL_OVER, { ...desktop.env, ANTHROPIC_API_KEY: 'unused' });
  writeFileSync(home.path('bare.cjs'), BARE);
  const bus = await Bus.session(desktop.env.DBUS_SESSION_BUS_ADDRESS);
  let named;
  await bus.watch(
    BUS_DAEMON,
    'NameOwnerChanged',
    ([name, , owner]) => name === 'org.jarvis.Assistant' && owner && named.resolve(),
  );
  const launches = {
    bare: () =>
      start(
        join(ROOT, '.runtime/electron/electron'),
        [...(process.getuid() === 0 ? ['--no-sandbox'] : []), home.path('bare.cjs')],
        { env: home.env },
      ),
    jarvis: () => home.spawn([]),
  };
  const times = { bare: [], jarvis: [] };
  for (let round = 0; round < 8; round++) {
    for (const [name, launch] of Object.entries(launches)) {
      named = Promise.withResolvers();
      const begun = performance.now();
      const app = launch();
      await (name === 'bare' ? firstLine(app) : named.promise);
      if (round > 0) times[name].push(performance.now() - begun);
      await app.stop();
      await desktop.bus.reaches('off');
      await sleep(700);
    }
  }
  bus.close();
  const [bare, jarvis] = Object.values(times).map(
    (all) => all.sort((a, b) => a - b)[all.length >> 1],
  );
  console.log(
    `launch: Jarvis ${jarvis.toFixed(0)} ms, bare ${bare.toFixed(0)} ms, ${(jarvis / bare).toFixed(1)} times`,
  );
});
