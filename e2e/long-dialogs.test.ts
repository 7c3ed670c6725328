import { expect, test } from 'vitest';
import { command, remove } from '../test/support/calls.ts';
import { call, startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, JARVIS, makeHome } from '../test/support/home.ts';
import { OPEN, start } from '../test/support/processes.ts';
import { launch, RITUAL_OVER } from './support/app.ts';
import { inspectLooks } from './support/looks.ts';

const desktop = useDesktop();
const PADDED = `echo hello${'\n'.repeat(81)}rm -rf ~/Documents`;
const photos = Array.from({ length: 39 }, (_, at) => `Pictures/${at}.jpg`);
const files = Object.fromEntries([...photos, 'Documents/a.md'].map((name) => [name, '']));
const batch = [...photos, 'Documents'].map((name) => remove(`~/${name}`));

test('the dialog marks padding, leads a batch with its gravest item, and allows nothing until all has been in view', async () => {
  const claude = await startClaude({ calls: [command(PADDED)] }, { calls: batch }, 'Done.');
  const home = makeHome({ ...RITUAL_OVER, ...files }, claude.env);
  const app = await launch(desktop, home);
  const asking = home.ask('tidy up');

  const padded = await app.dialog();
  expect(await padded.innerText('pre')).toBe('echo hello\n[80 empty lines]\nrm -rf ~/Documents');
  await inspectLooks(app, padded, 'padded-command');
  await desktop.press('Escape');
  await expect.poll(() => padded.isClosed()).toBe(true);

  const dialog = await app.page('dialog');
  await dialog.getByText('Scroll to the end to allow').waitFor();
  const allow = dialog.getByRole('button', { name: 'Allow' });
  expect(await dialog.innerText('.overview')).toMatch(
    /^Delete the folder ~\/Documents.*Delete 39 files$/s,
  );
  await inspectLooks(app, dialog, 'long-batch');
  await expect.poll(desktop.focusedWindow).toBe('Jarvis: confirm');
  await desktop.press('alt+a');
  expect(await allow.isEnabled()).toBe(false);
  const jumped = await dialog.locator('.frame > main').evaluate(async (main) => {
    main.scrollTop = main.scrollHeight;
    await new Promise((resolve) => main.addEventListener('scroll', resolve));
    return main.scrollTop / main.clientHeight;
  });
  expect([jumped < 1, await allow.isEnabled()]).toEqual([true, false]);
  await expect.poll(() => desktop.press('Next').then(() => allow.isEnabled())).toBe(true);
  await desktop.press('alt+a');

  expect((await asking).tools.map(({ status }) => status)).toEqual([
    'denied',
    ...batch.map(() => 'ok'),
  ]);
});

test('the terminal shows a long batch a screenful at a time, and a no at any point refuses it', async () => {
  const claude = await startClaude({ calls: batch }, 'Left alone.');
  const home = makeHome(files, claude.env);
  const terminal = start(
    'script',
    ['-qec', `stty rows 20 cols 80; ${JARVIS} ask tidy`, '/dev/null'],
    {
      env: home.env,
      input: OPEN,
    },
  );

  await expect.poll(() => terminal.stdout).toContain('part 1 of 3. Show the next? [y/N]');
  expect(terminal.stdout).toMatch(/wants to:\s+Delete the folder ~\/Documents/);
  terminal.child.stdin.write('y\r');
  await expect.poll(() => terminal.stdout).toContain('part 2 of 3. Show the next? [y/N]');
  terminal.child.stdin.write('n\r');

  expect((await terminal.done).stdout).not.toContain('Allow?');
  expect([home.has('Documents/a.md'), home.list('Pictures').length]).toEqual([true, 39]);
});

test('a mail is shown as text and not as a diff, with every recipient and no lasting offer', async () => {
  const body = `Hello Anna,\n\n- soup\n+ bread\n${'https://example.org/'.repeat(8)}`;
  const letter = { to: 'Anna <anna@example.org>', bcc: 'bo@example.org', subject: 'Lunch', body };
  const claude = await startClaude({ calls: [call('send_mail', letter)] }, 'Not sent.');
  const config =
    'mail: { host: 127.0.0.1, user: sam@example.org, smtp: { host: 127.0.0.1, port: 9 } }';
  const home = makeHome(
    { ...RITUAL_OVER, [CONFIG]: config },
    { ...claude.env, IMAP_PASSWORD: 'correct-horse' },
  );
  const app = await launch(desktop, home);
  const asking = home.ask('write to Anna');

  const dialog = await app.dialog();
  expect(await dialog.innerText('pre.plain')).toBe(
    `From: sam@example.org\nTo: Anna <anna@example.org>\nBcc: bo@example.org\nSubject: Lunch\n\n${body}`,
  );
  expect(await dialog.locator('.diff, .offers').count()).toBe(0);
  await inspectLooks(app, dialog, 'mail');
  await desktop.press('Escape');
  expect((await asking).tools).toMatchObject([{ status: 'denied' }]);
});
