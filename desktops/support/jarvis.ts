import { existsSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { RITUAL_OVER } from '../../e2e/support/app.ts';
import { startClaude } from '../../test/support/claude-server.ts';
import { JARVIS } from '../../test/support/home.ts';
import { start } from '../../test/support/processes.ts';
import { startGnome } from './gnome.ts';
import { startKde } from './kde.ts';
import { resultFile } from './session.ts';

export const DESKTOPS = [
  ['GNOME', startGnome],
  ['KDE', startKde],
];

const LOG = '.local/state/jarvis/assistant.log';
const PACKAGED = '/usr/bin/jarvis';
export const IS_PACKAGED = existsSync(PACKAGED);
export const LAUNCHER = '.local/share/applications/org.jarvis.Assistant.desktop';

/** Gives a desktop a user who has been through the welcome, and a scripted Claude. Jarvis comes from the package if that is installed. */
export async function addJarvis(desktop, files = {}) {
  const { home, bus } = desktop;
  const claude = await startClaude();
  Object.assign(home.env, desktop.env, claude.env);
  for (const file of Object.entries({ ...RITUAL_OVER, ...files })) home.write(...file);
  const command = IS_PACKAGED ? PACKAGED : JARVIS;
  const run = (...args) => start(command, args, { env: home.env, cwd: home.dir });
  let app;
  return {
    claude,
    run: (...args) => run(...args).done,
    /** Starts the tray app as a user would, with no debugger and with its sandbox on. */
    async start() {
      app = run();
      onTestFinished(async ({ task }) => {
        if (task.result.state !== 'fail') return;
        writeFileSync(resultFile('jarvis.log'), app.stderr + home.read(LOG));
        await desktop.screenshot?.(`failed-${task.name.slice(0, 40).replace(/\W+/g, '-')}.png`);
      });
      await bus.reaches('idle');
    },
    /** Asks the running app which keys the portal gave it. */
    async hotkey() {
      const reply = await bus.gdbus(
        'call',
        '--method',
        'org.jarvis.Client1.Query',
        '{"type":"hotkeys"}',
      );
      const { through, keys } = JSON.parse(/\{.*\}/.exec(reply)[0]);
      return through === 'portal' ? keys.listen : undefined;
    },
    async quit() {
      expect((await run('quit').done).code).toBe(0);
      await app.exited;
    },
  };
}
