import { expect, test } from 'vitest';
import { call, hold } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { makeHome } from '../test/support/home.ts';
import { click, launch, RITUAL_OVER } from './support/app.ts';
import { startClaudeByTopic, startsJob } from './support/job-script.ts';
import { inspectLooks } from './support/looks.ts';
import { hostTray } from './support/tray.ts';

const desktop = useDesktop();

async function start(topics, files) {
  const claude = await startClaudeByTopic(topics);
  const home = makeHome({ ...RITUAL_OVER, ...files }, claude.env);
  const app = await launch(desktop, home);
  const raise = async () => {
    await home.jarvis();
    await expect.poll(desktop.focusedWindow).toBe('Jarvis');
    return app.page('hud');
  };
  return { home, app, raise };
}

async function type(hud, text) {
  await hud.getByLabel('Request', { exact: true }).fill(text);
  await hud.keyboard.press('Enter');
}

const texts = (hud, selector) => expect.poll(() => hud.locator(selector).allInnerTexts());

test('overlapping turns each have a card, and those that wait have a row with a cancel', async () => {
  const story = hold();
  const { app, raise } = await start({
    'Tell a story': [{ text: ['Once upon a time. ', story, 'The end.'] }],
    'Name a colour': ['Blue.'],
  });
  await desktop.bus.call('Ask', 'Tell a story');
  await app.hudShows('Once upon');
  // This replaces the window, so the new one has to catch up.
  const hud = await raise();

  for (const text of ['what time is it', 'Name a <b>fruit', 'Name a colour']) await type(hud, text);
  await texts(hud, '.reply').toEqual(['Once upon a time.', expect.stringMatching(/\d/)]);
  await texts(hud, '.waiting p').toEqual(['Name a <b>fruit', 'Name a colour']);
  await inspectLooks(app, hud, 'waiting');

  await hud.getByRole('button', { name: 'Cancel: Name a <b>fruit' }).press('Enter');
  await texts(hud, '.waiting p').toEqual(['Name a colour']);
  expect(await hud.getAttribute(':focus', 'aria-label')).toBe('Request');
  story.release();

  await app.hudShows(/Once upon a time\. The end\..*Name a colour\s+Blue\./s);
  expect(await app.hudText()).not.toMatch(/fruit|Waiting/);
});

test('jobs have rows, the HUD and the tray each cancel one, and a result opens the HUD', async () => {
  const tray = await hostTray(desktop);
  const research = hold();
  const { home, app, raise } = await start({
    'Start one': startsJob('Research heat pumps'),
    'Start two': startsJob('Compare trains'),
    'Start three': startsJob('Count sheep'),
    'Research heat pumps': [{ text: [research, 'They work <b>well.'] }],
    'Compare trains': [{ text: [hold()] }],
    'Count sheep': [{ text: [hold()] }],
  });
  for (const number of ['one', 'two', 'three']) await home.ask(`Start ${number}`);
  // The pointer would hold it open, but running jobs don't.
  await desktop.tool('xdotool', 'mousemove', '0', '0');
  await app.closes('hud');
  const hud = await raise();
  await texts(hud, '.job').toContainEqual(
    expect.stringMatching(/Job 1\s+Research heat pumps.*\d:\d\d\s+Cancel/s),
  );
  await expect.poll(tray.tooltip).toContain('3 jobs running');
  await inspectLooks(app, hud, 'jobs');

  await hud.getByRole('button', { name: 'Cancel: Compare trains' }).click();
  await tray.choose('Cancel job 3: Count sheep');
  await texts(hud, '.job .tag').toEqual(['Job 1']);
  await click(desktop, hud, 'Close');
  await app.closes('hud');
  research.release();

  await app.hudShows(/Job 1 .*Research heat pumps\s+They work <b>well\./s);
  expect(await (await app.page('hud')).locator('.job').count()).toBe(0);
  await inspectLooks(app, await app.page('hud'), 'result');
});

test('a running command shows its time and output, and continues in the background', async () => {
  const command = 'echo compiling; until [ -e finish ]; do sleep 0.1; done; echo built';
  const { home, app, raise } = await start({
    'Build it': [{ calls: [call('run_command', { command, folder: '~' })] }, 'It is built.'],
  });
  const hud = await raise();
  await type(hud, 'Build it');
  await click(desktop, await app.dialog(), 'Allow');
  await texts(hud, '.output').toEqual(['compiling']);
  expect(await hud.innerText('.activity .elapsed')).toMatch(/^\d+:\d\d$/);
  await inspectLooks(app, hud, 'command');

  await hud.getByRole('button', { name: 'Continue in background' }).click();
  await app.hudShows(/in the background.*Job 1\s+Build it/s);
  await inspectLooks(app, hud, 'background');
  home.write('finish', '');

  await texts(hud, '.result .text').toEqual([expect.stringContaining('It is built.')]);
});

test("dialogs come one after the other, and a job's dialog says which job asks", async () => {
  const tidy = hold();
  const remove = (path) => [call('delete_file', { path })];
  const { home, app } = await start(
    {
      'Start one': startsJob('Tidy the <i>drafts', ['read', 'write']),
      'Tidy the': [{ text: [tidy, 'Tidying.'], calls: remove('~/draft.txt') }, 'Tidied.'],
      'Delete the note': [{ calls: remove('~/note.txt') }, 'I left it.'],
    },
    { 'draft.txt': '', 'note.txt': '' },
  );
  await home.ask('Start one');
  const asking = home.ask('Delete the note');
  const first = await app.dialog();
  tidy.release();
  expect((await home.ask('what time is it')).outcome).toBe('done');

  expect(await first.innerText('body')).toMatch(/this\?\s+Move ~\/note\.txt/);
  await click(desktop, first, 'Cancel');
  expect((await asking).tools).toMatchObject([{ status: 'denied' }]);

  await expect.poll(() => first.isClosed()).toBe(true);
  const second = await app.dialog();
  expect(await second.innerText('.asker')).toBe(
    'Background job 1 asks. Its task: Tidy the <i>drafts',
  );
  await inspectLooks(app, second, 'job-dialog');
  await click(desktop, second, 'Allow');

  await app.hudShows('Tidied.');
  expect([home.has('draft.txt'), home.has('note.txt')]).toEqual([false, true]);
});
