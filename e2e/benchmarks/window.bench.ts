import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { live } from '../../soak/support/history.ts';
import { Conversations } from '../../src/store/conversations.ts';
import { DatabaseFile } from '../../src/store/database.ts';
import { hold, startClaude } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { makeHome, ROOT } from '../../test/support/home.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { closeMain } from '../support/main-window.ts';

const ANSWER = `Here is **what I found**, with [its source](https://example.org/page).

- The first point is short.
- The second point is long enough to wrap in a window of the usual width, as many points in real answers are.

| Day | Price |
|---|--:|
| Friday | $1,399 |`;
/** They are a common word, the middle of a word, a rare pair, and something that was never said. */
const QUERIES = ['printer', 'ettl', 'neighbour boots', 'zeppelin'];

/** Making it takes minutes, so it is kept for the next run. */
const KEPT_HISTORY = join(ROOT, 'test-results/ten-years');

const desktop = useDesktop();
const share = (times, part) =>
  times.toSorted((a, b) => a - b)[Math.floor(part * (times.length - 1))].toFixed(0);
const summary = (times) =>
  `p50 ${share(times, 0.5)} ms, p95 ${share(times, 0.95)} ms, worst ${share(times, 1)} ms`;

test('the main window with ten years of history', async () => {
  const gates = Array.from({ length: 600 }, hold);
  const claude = await startClaude({
    text: gates.flatMap((gate, at) => [at % 20 === 19 ? 'ends.\n\n' : 'and on ', gate]),
  });
  const home = makeHome(RITUAL_OVER, claude.env);
  if (!existsSync(KEPT_HISTORY)) {
    await live(home, 3650);
    cpSync(home.places.data, KEPT_HISTORY, { recursive: true, preserveTimestamps: true });
  } else cpSync(KEPT_HISTORY, home.places.data, { recursive: true, preserveTimestamps: true });
  {
    using file = new DatabaseFile(home.places.database);
    const conversations = new Conversations(file.db);
    file.db.transaction(() => {
      conversations.create({ id: 'long', system: [], tools: [] });
      for (let at = 0; at < 1000; at++)
        for (const [role, text] of [
          ['user', `Question ${at}`],
          ['assistant', ANSWER],
        ])
          conversations.append('long', `long ${at}`, {
            role,
            content: [{ type: 'text', text }],
            final: true,
            untrusted: false,
          });
      file.db.exec(`INSERT INTO facts VALUES ('conversation', 'long')`);
    })();
    file.sound = true;
  }
  const app = await launch(desktop, home);
  await sleep(20_000);

  // This is what the tray and a second start of Jarvis do, without the time of starting that second process.
  const open = () =>
    app.electron.evaluate(({ app: own }) => {
      const now = Date.now();
      own.emit('second-instance', {}, ['--open-page=conversations']);
      return now;
    });
  const opening = [];
  for (let round = 0; round < 7; round++) {
    if (round > 0) await closeMain(app);
    await sleep(1000);
    const begun = await open();
    const page = await app.page('main');
    await page.locator('body:has(.conversation) .exchange.last').waitFor({ state: 'attached' });
    opening.push(
      (await page.evaluate(
        'new Promise((drawn) => requestAnimationFrame(() => drawn(Date.now())))',
      )) - begun,
    );
  }
  console.log(`opening, until the list and the thread are drawn: ${summary(opening)}`);

  const page = await app.page('main');
  const typing = [];
  for (const query of QUERIES)
    for (let length = 1; length <= query.length; length++) {
      typing.push(await page.evaluate(timeSearch, query.slice(0, length)));
      await sleep(150);
    }
  console.log(`search, from a key to the drawn results: ${summary(typing)}`);

  await page.getByLabel('Message', { exact: true }).fill('Tell me a long story');
  await page.keyboard.press('Enter');
  await page.getByText('and on').waitFor();
  await page.locator('.scroller').hover();
  while ((await page.locator('.exchange').count()) <= 1000)
    await page.mouse.wheel(0, -20_000).then(() => sleep(50));
  await page.evaluate(
    `(({ scrollHeight }) => document.querySelector('.scroller').scrollTo(0, scrollHeight / 2))(document.querySelector('.scroller'))`,
  );
  await page.evaluate(
    `globalThis.frameTimes = []; (function note(at) { frameTimes.push(at); requestAnimationFrame(note); })(performance.now())`,
  );
  for (const [at, gate] of gates.entries()) {
    gate.release();
    if (at % 3 === 0) await page.mouse.wheel(0, -120);
    await sleep(15);
  }
  const frames = await page.evaluate('frameTimes');
  console.log(
    `frames, scrolling 2,000 messages while a reply streams: ${summary(frames.slice(2).map((at, before) => at - frames[before + 1]))}`,
  );
});

/** Runs in the page. The list may not change, so it waits for the daemon's answer and then for the next frame. */
function timeSearch(text) {
  const { document, jarvis, requestAnimationFrame } = globalThis;
  if (!globalThis.onAnswer) jarvis.listen(({ output }) => output?.rows && globalThis.onAnswer());
  return new Promise((resolve) => {
    const begun = performance.now();
    globalThis.onAnswer = () =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - begun)));
    const box = document.querySelector('input[type="search"]');
    box.value = text;
    box.dispatchEvent(new Event('input', { bubbles: true }));
  });
}
