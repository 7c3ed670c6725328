import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { call, startClaude } from '../test/support/claude-server.ts';
import { makeHome, ROOT, scratch } from '../test/support/home.ts';
import { run, start } from '../test/support/processes.ts';
import { utter } from '../test/support/speech.ts';
import { expectSaid } from '../test/support/transcripts.ts';
import { HOTKEY, RITUAL_OVER } from './support/app.ts';
import { useDesktop } from '../test/support/desktop.ts';

const desktop = useDesktop();

test(
  'the Debian package takes a spoken turn, away from the checkout',
  { timeout: 300_000 },
  async () => {
    const output = scratch();
    await run('npm', [
      '--prefix',
      ROOT,
      'run',
      'package:dir',
      '--',
      `--config.directories.output=${output}`,
    ]);
    const deb = await run(process.execPath, [join(ROOT, 'scripts/pack.ts'), '--quick', output]);
    await run('dpkg-deb', ['--extract', deb, join(output, 'root')]);
    const jarvis = join(output, 'root/opt/Jarvis/resources/app/bin/jarvis');
    const binaries = (await run('dpkg-deb', ['--contents', deb])).match(
      /\S+\.(node|so|dll|dylib)\b.*/g,
    );
    expect(binaries.filter((path) => /darwin|win32|arm64|cuda/.test(path))).toEqual([]);

    const claude = await startClaude(
      { calls: [call('read_file', { path: '~/list.txt' })] },
      'You need to buy milk and bread.',
    );
    const home = makeHome(
      { ...RITUAL_OVER, 'list.txt': 'milk, bread' },
      { ...claude.env, ...desktop.env },
    );
    mkdirSync(dirname(home.places.models), { recursive: true });
    symlinkSync(realpathSync(join(ROOT, '.runtime/models')), home.places.models);
    start(jarvis, [], { env: home.env, cwd: home.dir });
    await desktop.bus.reaches('idle');

    const speech = await utter('What is on my shopping list?');
    const stopRecording = await desktop.record();
    await desktop.press(HOTKEY);
    await expect
      .poll(() => desktop.tool('pactl', 'list', 'source-outputs'))
      .toContain('jarvis-app');
    await desktop.speak(speech);
    await desktop.bus.reaches('idle');

    expect(claude.requests[0].messages[0].content.at(-1).text).toMatch(/on my shopping list/i);
    expect(claude.results()).toMatchObject([{ content: 'milk, bread' }]);
    expectSaid(
      await run(jarvis, ['transcribe', await stopRecording()], home.env),
      'You need to buy milk and bread.',
    );
  },
);
