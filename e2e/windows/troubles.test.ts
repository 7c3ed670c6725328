import { expect, onTestFinished, test } from 'vitest';
import { hold, startClaude } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, makeHome } from '../../test/support/home.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { openMain } from '../support/main-window.ts';

const desktop = useDesktop();

test('the main window says when it is waiting, and when a model or the settings file is at fault', async () => {
  const gate = hold();
  const claude = await startClaude({ text: [gate, 'At ten.'] });
  const home = makeHome(RITUAL_OVER, claude.env);
  const app = await launch(desktop, home);
  const { page, field, shows, visit } = await openMain(app, home, 'conversations');
  const write = async (text) => {
    await field('Message').fill(text);
    await field('Message').press('Enter');
  };

  await write('When does the ferry leave?');
  await page.getByRole('button', { name: 'Stop' }).waitFor();
  await inspectLooks(app, page, 'conversation-waiting');
  gate.release();
  await shows('At ten.');
  claude.add({ status: 401, type: 'authentication_error' });
  await write('And when does it come back?');
  await shows(/key/);
  await inspectLooks(app, page, 'conversation-failed');

  const daemon = await desktop.bus.owner();
  const wake = () => process.kill(daemon, 'SIGCONT');
  process.kill(daemon, 'SIGSTOP');
  onTestFinished(wake);
  await visit('Routines');
  const filler = "getComputedStyle(document.querySelector('.column'), '::before').content";
  await expect.poll(() => page.evaluate(filler)).toMatch('Loading');
  await inspectLooks(app, page, 'page-loading');
  wake();
  await shows('No routines');
  expect(await page.evaluate(filler)).toBe('none');

  await visit('Settings');
  home.write(CONFIG, 'follow_up: [');
  await shows('config.yaml');
  await inspectLooks(app, page, 'settings-broken-file');

  home.write(CONFIG, 'residency_floor: machine');
  await visit('Troubleshooting');
  await shows(/Off by your choice[^]*Web search/);
  await inspectLooks(app, page, 'troubleshooting-local-only');
});
