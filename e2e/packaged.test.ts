import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { call, startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, makeHome, ROOT, scratch } from '../test/support/home.ts';
import { run, start } from '../test/support/processes.ts';
import { utter } from '../test/support/speech.ts';
import { expectSaid } from '../test/support/transcripts.ts';
import { HOTKEY, RITUAL_OVER } from './support/app.ts';
import { untilListening } from './support/dictation.ts';
import { expectChunksToLoad, LAZY_PARTS } from './support/lazy-parts.ts';
import { startPilot } from './support/pilot.ts';
import { startProduct } from './support/product.ts';
import { checkWebTool, WEB_CASES } from './support/web-cases.ts';

let deb, electron, app, jarvis, withModels, removeOutput;

// The Debian package is built once, and unpacked away from the checkout and its node_modules/.
beforeAll(async () => {
  const output = scratch((remove) => (removeOutput = remove));
  const pack = join(ROOT, 'scripts/pack.ts');
  deb = await run(process.execPath, [pack, '--quick', '--output', output, 'deb']);
  await run('dpkg-deb', ['--extract', deb, join(output, 'root')]);
  electron = join(output, 'root/opt/Jarvis/jarvis-app');
  app = join(output, 'root/opt/Jarvis/resources/app');
  jarvis = join(app, 'bin/jarvis');

  withModels = { XDG_CACHE_HOME: join(output, 'cache') };
  mkdirSync(join(output, 'cache/jarvis'), { recursive: true });
  symlinkSync(realpathSync(join(ROOT, '.runtime/models')), join(output, 'cache/jarvis/models'));
}, 600_000);
afterAll(() => removeOutput());

const startPackage = ({ files, env } = {}) =>
  startProduct({ files, env: { ...withModels, ...env }, command: [jarvis] });

test("the package has no other platform's binaries", async () => {
  const binaries = (await run('dpkg-deb', ['--contents', deb])).match(
    /\S+\.(node|so|dll|dylib)\b.*/g,
  );
  expect(binaries.filter((path) => /darwin|win32|arm64|cuda/.test(path))).toEqual([]);
});

test('no link in the package leads out of it, or to nothing', async () => {
  const root = join(app, '../../../..');
  const links = (await run('find', [root, '-type', 'l'])).split('\n');
  expect(links).toContain(join(root, 'usr/bin/jarvis'));
  expect(links.filter((link) => !realpathSync(link).startsWith(root))).toEqual([]);
});

describe("in the package's command", () => {
  test.each(Object.keys(WEB_CASES))('%s asks its service and gets the answer', (name) =>
    checkWebTool(startPackage, name),
  );

  for (const [sentence, check] of Object.entries(LAZY_PARTS))
    test(sentence, () => check(startPackage));

  test('every chunk loads', () =>
    expectChunksToLoad(join(app, 'dist'), electron, { ELECTRON_RUN_AS_NODE: '1' }));

  test('the embedded model answers a turn', async () => {
    const settings = 'model: smollm2-135m\nlimits: {reply_tokens: 4, steps: 1}';
    const { attempt } = await startPackage({ files: { [CONFIG]: settings } });
    const { stdout, stderr } = await attempt('ask', '--json', 'Hello!');
    const { model, usage } = JSON.parse(stdout);
    expect([model, usage.output > 0], stderr).toEqual(['smollm2-135m', true]);
  });
});

describe("in the package's tray app", () => {
  const desktop = useDesktop();

  test('the screen is captured through the X11 library', async () => {
    const pilot = await startPilot(
      { ...desktop, env: { ...desktop.env, ...withModels } },
      { executablePath: electron, args: [] },
    );
    await pilot.ask();
    const { png, text } = await pilot.asking('look');
    expect(png, text).toBeDefined();
    expect(PNG.sync.read(png)).toMatchObject({ width: 1280, height: 800 });
    await pilot.finish();
  });

  test('a spoken turn is heard and answered', async () => {
    const claude = await startClaude(
      { calls: [call('read_file', { path: '~/list.txt' })] },
      'You need to buy milk and bread.',
    );
    const home = makeHome(
      { ...RITUAL_OVER, 'list.txt': 'milk, bread' },
      { ...claude.env, ...desktop.env, ...withModels },
    );
    start(jarvis, [], { env: home.env, cwd: home.dir });
    await desktop.bus.reaches('idle');

    const speech = await utter('Please help me plan my day.');
    const stopRecording = await desktop.record();
    await desktop.press(HOTKEY);
    await untilListening(desktop);
    expect(await desktop.tool('pactl', 'list', 'source-outputs')).toContain('jarvis-app');
    await desktop.speak(speech);
    await desktop.bus.reaches('idle');

    expect(claude.requests[0].messages[0].content.at(-1).text).toMatch(/help me plan my day/i);
    expect(claude.results()).toMatchObject([{ content: 'milk, bread' }]);
    expectSaid(
      await run(jarvis, ['transcribe', await stopRecording()], home.env),
      'You need to buy milk and bread.',
    );
  });
});
