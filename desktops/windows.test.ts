import { expect, test } from 'vitest';
import { startGnome } from './support/gnome.ts';
import { startKde } from './support/kde.ts';
import { startPilotOn } from './support/pilot.ts';

/** `putAway` takes the focused window out of sight, and `consent` answers the desktop's own question. */
async function checkWindows(desktop, { putAway, consent }) {
  const { home, serve, tree } = desktop;
  const pilot = await startPilotOn(desktop);
  const use = async (name, input) => (await pilot.batch([name, input]))[0].text;
  const titleInFront = async () => (await tree.toplevels()).find(({ active }) => active)?.title;

  // This terminal tells AT-SPI nothing, and leaves a file when it gets a line.
  serve('foot', '-T', 'Shell "$1"', 'sh', '-c', 'read line; touch ~/typed; cat');
  for (const [program, name] of [
    ['kwrite', 'letter.txt'],
    ['mousepad', 'notes.txt'],
  ]) {
    home.write(name, 'Hello');
    serve(program, home.path(name));
    await expect.poll(titleInFront).toContain(name);
  }
  await putAway();
  await expect.poll(titleInFront).toContain('letter.txt');
  await home.jarvis('open', 'timers');
  await (await pilot.app.page('main')).getByRole('navigation').waitFor();

  await pilot.ask();
  // Jarvis's own window is left out.
  const listed = (await use('list_windows')).split('\n');
  expect(listed).toHaveLength(3);
  for (const line of [/mousepad: .*notes\.txt/, /kwrite: letter\.txt/, /: Shell "\$1"$/])
    expect(listed).toContainEqual(expect.stringMatching(line));

  const [focused] = await Promise.all([use('focus_window', { window: 'notes' }), consent?.()]);
  expect(focused).toBe('It is in front.');
  await expect.poll(titleInFront).toContain('notes.txt');

  expect(await use('focus_window', { window: 'shell' })).toBe('It is in front.');
  expect(home.has('typed')).toBe(false);
  await desktop.press('enter');
  await expect.poll(() => home.has('typed')).toBe(true);

  const closing = use('close_window', { window: 'letter' });
  const allow = (await pilot.app.dialog()).getByRole('button', { name: 'Allow' });
  await allow.evaluate((button) => void setTimeout(() => button.click()));
  expect(await closing).toBe('It was asked to close.');
  const titles = async () => (await tree.toplevels()).map(({ title }) => title).join();
  await expect.poll(titles).not.toContain('letter.txt');
  expect(await titles()).toContain('notes.txt');
}

test('on GNOME, windows are listed, focused and closed, also on another workspace', async () => {
  const gnome = await startGnome();
  const putAway = async () => {
    await gnome.press('super+shift+end');
    await gnome.press('super+home');
  };
  await checkWindows(gnome, { putAway, consent: gnome.consent });
});

test('on KDE, windows are listed, focused and closed, also when minimised', async () => {
  const kde = await startKde();
  await checkWindows(kde, { putAway: () => kde.useShortcut('Window Minimize') });
});
