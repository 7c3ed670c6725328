import { expect, test } from 'vitest';
import { lookAtTray } from '../src/platform/tray-host.ts';
import { startGnome } from './support/gnome.ts';
import { addJarvis, LAUNCHER } from './support/jarvis.ts';
import { startKde } from './support/kde.ts';

/** The shell doesn't name a notification's buttons through AT-SPI. */
const GNOME_FIRST_BUTTON = { x: 520, y: 155 };
const isSnooze = ({ role, name }) => role === 'button' && name === 'Snooze';

async function expectSnoozed(jarvis) {
  await expect
    .poll(async () => (await jarvis.run('ask', 'how long is left on my timer')).stdout)
    .toMatch(/minutes/);
}

test("on GNOME, a notification's button works, and with no tray the launcher opens and quits Jarvis", async () => {
  const gnome = await startGnome();
  const jarvis = await addJarvis(gnome);
  await jarvis.start();
  await gnome.answerAboutKeys();

  await jarvis.run('ask', 'set a timer for 1 second');
  await expect.poll(() => jarvis.run('status').then(({ stdout }) => stdout)).toContain('speaking');
  await gnome.screenshot('notification-GNOME.png');
  await gnome.click(GNOME_FIRST_BUTTON);
  await expectSnoozed(jarvis);

  expect(await lookAtTray(gnome.session)).toBe('no tray');
  await gnome.tool('gio', 'launch', gnome.home.path(LAUNCHER));
  await expect
    .poll(() =>
      gnome.tool(
        'xdotool',
        'search',
        '--onlyvisible',
        '--name',
        'Jarvis',
        'getwindowgeometry',
        '%@',
      ),
    )
    .toMatch(/Geometry: (9|1\d)\d\dx/);
  const [, quit] = /\[Desktop Action quit\][^[]*Exec=(.*)/.exec(gnome.home.read(LAUNCHER));
  await gnome.tool('sh', '-c', quit);
  await gnome.bus.reaches('off');
});

test('on KDE, the icon and a waiting notification appear when the panel starts after Jarvis, and its button works', async () => {
  const kde = await startKde();
  const jarvis = await addJarvis(kde);
  await jarvis.start();
  await jarvis.run('ask', 'set a timer for 1 second');
  await kde.bus.reaches('speaking');
  expect(await lookAtTray(kde.session)).toBe('no tray');

  await kde.startPanel();
  await expect.poll(() => lookAtTray(kde.session)).toBe('icon');
  await kde.control(/plasmashell/, isSnooze);
  await kde.screenshot('notification-KDE.png');
  await kde.activate(/plasmashell/, isSnooze);
  await expectSnoozed(jarvis);
});
