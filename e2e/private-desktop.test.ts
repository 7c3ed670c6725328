import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { environmentOf, listProcesses } from '../src/lib/processes/processes.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { ROOT } from '../test/support/home.ts';
import { childrenOf } from '../test/support/processes.ts';
import { startPilot } from './support/pilot.ts';
import { openEventTester } from './support/tasks.ts';

const desktop = useDesktop();
const MANIFEST = '.config/jarvis/manifests/desktop.yaml';
const EXAMPLE = readFileSync(join(ROOT, 'packaging/private-desktop.yaml'), 'utf8');

/** The processes and the files of this user's private desktops. */
function remains() {
  const { XDG_RUNTIME_DIR: runtime } = desktop.env;
  const processes = listProcesses().filter(({ pid }) =>
    environmentOf(pid)?.some((one) => one.startsWith(`XDG_RUNTIME_DIR=${runtime}/jarvis-desktops`)),
  );
  const folders = readdirSync(runtime).filter((name) => name.startsWith('jarvis-desktops'));
  return [
    ...processes.map(({ name }) => name),
    ...folders.flatMap((name) => readdirSync(join(runtime, name))),
  ];
}

test('an editor task is done on a private desktop while the real pointer stays, and all of it goes at its time and after a kill', async () => {
  const pilot = await startPilot(desktop, {
    files: {
      [MANIFEST]: `${EXAMPLE}  seed: [papers]\n`,
      '.config/jarvis/manifests/seeds/papers/seeded.txt': 'Sown',
      'diary.txt': 'private',
    },
  });
  const { home, app } = pilot;
  const xev = await openEventTester(desktop, home.env);
  await desktop.tool('xdotool', 'mousemove', '7', '9');
  await pilot.ask();
  expect(pilot.claude.requests[0].system[0].text).toContain('computer_private_open');
  const { asked } = await pilot.asking('private_open', {
    task: 'Write a list',
    application: 'mousepad',
  });
  expect(asked).toContain(
    'Mousepad on the private desktop "default", which has no network and none of your files',
  );
  await pilot.until(/\d+ field/);
  await pilot.step('type', { element: await pilot.element(/field/), text: 'Käse\nмолоко' });
  await pilot.step('key', { keys: 'ctrl+s' });
  await pilot.until(/button "Save"/);
  await pilot.step('type', { text: '/home/private/list.txt' });
  await pilot.click(/button "Save"/);
  await pilot.until(/Window "[^*]*list\.txt/);

  const live = await app.page('live');
  if (process.env.SCREENSHOTS)
    await live.screenshot({ path: join(process.env.SCREENSHOTS, 'live.png') });
  expect(await live.innerText('body')).toMatch(/Write a list\s+\d+ steps left/);
  expect(
    await live.$eval(
      'canvas',
      (canvas) => new Set(canvas.getContext('2d').getImageData(0, 0, 1280, 800).data).size,
    ),
  ).toBeGreaterThan(100);
  for (const file of ['list.txt', 'seeded.txt'])
    await pilot.asking('private_copy', { file, to: `~/${file}` });
  expect(
    (
      await pilot.attempt('private_copy', {
        file: `../../../../../../..${home.path('diary.txt')}`,
        to: '~/x',
      })
    ).text,
  ).toContain('has no file');
  expect([
    home.read('list.txt'),
    home.read('seeded.txt'),
    await desktop.pointer(),
    /Press event/.test(xev.stdout),
  ]).toEqual(['Käse\nмолоко', 'Sown', { x: 7, y: 9 }, false]);

  await (await app.electron.browserWindow(live)).evaluate((window) => window.minimize());
  await app.closes('live');
  expect((await pilot.attempt('key', { keys: 'a' })).text).toContain("aren't showing");
  expect((await pilot.asking('private_open', { task: 'Go on' })).text).toContain('Käse');
  expect((await pilot.asking('private_open', { task: 'Another', id: 'second' })).text).toContain(
    'At most 1',
  );
  expect(remains()).toEqual(expect.arrayContaining(['Xvfb', 'mousepad']));

  process.kill((await childrenOf(app.pid, 'daemon.js'))[0], 'SIGKILL');
  await expect.poll(remains).toEqual([]);
  await desktop.bus.reaches('idle');
  home.write(MANIFEST, EXAMPLE.replace('1800s', '2s'));
  await pilot.ask();
  const opening = pilot.asking('private_open', { task: 'Wait' });
  await expect.poll(remains).toContain('Xvfb');
  await opening;
  await expect.poll(remains).toEqual([]);
  await app.closes('live');
  await pilot.finish();
});
