import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { call, startClaude } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { makeHome, ROOT } from '../../test/support/home.ts';
import { sendJson } from '../../test/support/loopback.ts';
import { startProxy } from '../../test/support/proxy.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { openMain } from '../support/main-window.ts';

const SCALE = 2;
const CORNER_RADIUS = 12;
const DAY_MS = 86_400_000;

/** The app uses the desktop's font. This makes that Inter, where it is installed. */
const FONTS = `<fontconfig>${['system-ui', 'sans-serif', 'sans']
  .map(
    (name) =>
      `<alias binding="strong"><family>${name}</family><prefer><family>Inter</family></prefer></alias>`,
  )
  .join('')}</fontconfig>`;

const OBAN = { name: 'Oban', admin1: 'Scotland', country_code: 'GB', latitude: 56, longitude: -5 };
const FORECAST = {
  current: { temperature_2m: 7, weather_code: 2, wind_speed_10m: 14 },
  daily: {
    time: Array.from({ length: 7 }, (_, day) =>
      new Date(Date.now() + day * DAY_MS).toISOString().slice(0, 10),
    ),
    weather_code: [2, 61, 0, 1, 3, 63, 2],
    temperature_2m_min: [3, 4, 1, 2, 4, 5, 3],
    temperature_2m_max: [8, 9, 7, 8, 9, 10, 8],
    precipitation_probability_max: [10, 70, 0, 5, 20, 80, 10],
  },
};

const EARLIER = {
  'Why is my sourdough so dense?': 'It probably needs a longer rise.',
  'Ideas for Anna’s birthday': 'How about a pottery class?',
  'How do heat pumps work?': 'They move heat from the air outside into your home.',
};
const BOOKING =
  'Out: Friday 09:50, Oban to Craignure, 50 minutes.\nBack: Sunday 17:05.\nCheck-in closes 30 minutes before.\n';
const FERRIES = `You sail on **Friday at 09:50**, and check-in closes half an hour before.

| Day | Crossing | Check in by | Leaves |
|---|---|--:|--:|
| Friday | Oban to Craignure | 09:20 | 09:50 |
| Sunday | Craignure to Oban | 16:35 | 17:05 |`;

const desktop = useDesktop();

/** Saves the page at twice its size, with round corners and a thin outline in place of the desktop's frame. */
async function savePicture(page, name, colorScheme) {
  await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
  await page.mouse.move(0, 0);
  await page.evaluate('document.activeElement.blur()');
  const size = await page.evaluate('({ width: innerWidth, height: innerHeight })');
  const session = await page.context().newCDPSession(page);
  const { data } = await session.send('Page.captureScreenshot', {
    clip: { x: 0, y: 0, ...size, scale: SCALE },
  });
  const shot = await loadImage(Buffer.from(data, 'base64'));
  const canvas = createCanvas(shot.width, shot.height);
  const pen = canvas.getContext('2d');
  pen.roundRect(0, 0, shot.width, shot.height, CORNER_RADIUS * SCALE);
  pen.clip();
  pen.drawImage(shot, 0, 0);
  pen.lineWidth = 2 * SCALE;
  pen.strokeStyle = '#8886';
  pen.stroke();
  writeFileSync(join(ROOT, `docs/pictures/${name}.webp`), await canvas.encode('webp', 92));
}

test('the pictures of the README are taken in the built app, with a scripted model and forecast', async () => {
  const claude = await startClaude();
  const proxy = await startProxy({
    'api.open-meteo.com': (_, response) => sendJson(response, FORECAST),
    'geocoding-api.open-meteo.com': (_, response) => sendJson(response, { results: [OBAN] }),
  });
  const home = makeHome(
    {
      ...RITUAL_OVER,
      '.config/fontconfig/fonts.conf': FONTS,
      'Documents/Ferry booking.txt': BOOKING,
    },
    { ...claude.env, ...proxy.env },
  );
  await desktop.tool('xdotool', 'mousemove', '0', '0');
  const app = await launch(desktop, home, { args: [ROOT, '--disable-lcd-text'] });

  await home.jarvis();
  await app.hudShows('Try saying');
  const hud = await app.page('hud');
  await hud.getByLabel('Request', { exact: true }).fill('What’s the weather in Oban?');
  await hud.keyboard.press('Enter');
  await app.hudShows('Next week');
  await desktop.bus.reaches('idle');
  // The window grows to fit the card a moment after the card is drawn.
  const bottomBar = hud.getByRole('button', { name: 'Quit' });
  const isWhole = (button) => button.getBoundingClientRect().bottom < globalThis.innerHeight;
  await expect.poll(() => bottomBar.evaluate(isWhole)).toBe(true);
  await savePicture(hud, 'hud', 'dark');
  await hud.getByRole('button', { name: 'Close' }).click();

  const { page, press, visit, field, shows } = await openMain(app, home, 'conversations');
  const write = async (text, shown, ...replies) => {
    claude.add(...replies);
    await field('Message').fill(text);
    await field('Message').press('Enter');
    await shows(shown);
    await desktop.bus.reaches('idle');
  };
  const startAfresh = async () => {
    await press('New conversation');
    await shows('What can I do for you?');
  };
  for (const [question, answer] of Object.entries(EARLIER)) {
    await startAfresh();
    await write(question, answer, answer);
  }
  await startAfresh();
  const reading = { calls: [call('read_file', { path: '~/Documents/Ferry booking.txt' })] };
  await write('When is our ferry to Mull?', '17:05', reading, FERRIES);
  await write('Add boots and a map to my packing list', 'Undo');
  await savePicture(page, 'conversation', 'light');

  await visit('Settings');
  await visit('Models');
  await shows('Add a local model');
  await savePicture(page, 'settings', 'light');
});
