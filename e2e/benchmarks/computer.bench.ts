import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { useDesktop } from '../../test/support/desktop.ts';
import { startPilot } from '../support/pilot.ts';
import { openEventTester, TASKS } from '../support/tasks.ts';

/** Lists of numbers and quotes take more tokens than prose, which has four bytes to each. */
const BYTES_PER_TOKEN = 2.5;
const PATCH = 28;

const desktop = useDesktop();

function tokensOf({ text, png }) {
  const { width = 0, height = 0 } = png ? PNG.sync.read(png) : {};
  return (
    Buffer.byteLength(text) / BYTES_PER_TOKEN + Math.ceil(width / PATCH) * Math.ceil(height / PATCH)
  );
}

/** Each task is done by its elements, and then again by the same points with the accessibility bridge off. */
test('element mode against screenshot mode', async () => {
  const pilot = await startPilot(desktop);
  const { step, asking } = pilot;
  const modes = { elements: [], screenshots: [] };
  for (const { open, run, check } of Object.values(TASKS)) {
    const taken = [];
    const measured = (mode, make) => async (name, input) => {
      const start = performance.now();
      const result = await make(name, input);
      modes[mode].push({
        tokens: tokensOf(result),
        ms: make === step ? performance.now() - start : undefined,
      });
      if (mode === 'elements') taken.push({ name, input, point: await desktop.pointer() });
      return result;
    };
    Object.assign(pilot, {
      step: measured('elements', step),
      asking: measured('elements', asking),
    });
    let opened = await open(desktop, pilot.home.env);
    await pilot.begin();
    await run(pilot);
    await check(pilot, opened, desktop);
    await pilot.finish();
    await opened.stop();

    await desktop.tool(
      'sh',
      '-c',
      `cd ${pilot.home.dir}; rm -rf *.txt .config/chromium; : | xclip -selection clipboard >/dev/null 2>&1`,
    );
    pilot.asking = measured('screenshots', asking);
    const replay = measured('screenshots', step);
    opened = await open(desktop, {
      ...pilot.home.env,
      NO_AT_BRIDGE: '1',
      ACCESSIBILITY_ENABLED: '0',
    });
    await pilot.begin();
    for (const {
      name,
      input: { element, ...input },
      point,
    } of taken.slice(1)) {
      if (name === 'click') await replay(name, point);
      else if (name !== 'type') await replay(name, input);
      else {
        if (element) await replay('click', point);
        // With no elements, a line break must be a key.
        for (const [at, text] of input.text.split('\n').entries()) {
          if (at > 0) await replay('key', { keys: 'Enter' });
          await replay('type', { text });
        }
      }
    }
    await check(pilot, opened, desktop);
    await pilot.finish();
    await opened.stop();
    await pilot.home.jarvis('ask', '--new', 'what time is it');
  }
  for (const [mode, steps] of Object.entries(modes)) {
    const times = steps.flatMap(({ ms }) => ms ?? []).sort((a, b) => a - b);
    const tokens = steps.reduce((sum, one) => sum + one.tokens, 0) / steps.length;
    console.log(
      `${mode}: ${steps.length} steps, ${tokens.toFixed(0)} tokens a step, median ${times[times.length >> 1].toFixed(0)} ms`,
    );
  }
});

test('from Stop() to the last key', async () => {
  const pilot = await startPilot(desktop);
  const xev = await openEventTester(desktop, pilot.home.env);
  let lastKey = 0;
  xev.child.stdout.on('data', () => (lastKey = performance.now()));
  const times = [];
  for (let trial = 0; trial < 8; trial++) {
    await pilot.begin();
    const before = lastKey;
    pilot.send('type', { text: 'Abc '.repeat(1200) });
    await expect.poll(() => lastKey).toBeGreaterThan(before);
    await sleep(300 + 37 * trial);
    const start = performance.now();
    await desktop.bus.call('Stop');
    await sleep(700);
    times.push(lastKey - start);
  }
  console.log(`stop: at worst ${Math.max(...times).toFixed(0)} ms in ${times.length} trials`);
});
