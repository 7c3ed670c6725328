import { rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { connect, isResult } from '../soak/support/client.ts';
import { startBus } from '../test/support/bus.ts';
import { call, startClaude } from '../test/support/claude-server.ts';
import { JARVIS, makeHome } from '../test/support/home.ts';
import { start } from '../test/support/processes.ts';

test('when the disk fills at any stage of a turn the user is told, a timer still rings, and the next turn works', async () => {
  const [claude, bus] = [await startClaude(), await startBus()];
  const home = makeHome({}, { ...claude.env, ...bus.env });
  const script = 'mount -t tmpfs -o size=8m small "$HOME" && exec "$0" daemon';
  const daemon = start(
    'unshare',
    ['--map-current-user', '--keep-caps', '--mount', 'sh', '-c', script, JARVIS],
    { env: home.env },
  );
  await bus.reaches('idle');
  const client = await connect(bus);
  const filler = `/proc/${daemon.child.pid}/root${home.dir}/filler`;
  const fill = () => expect(() => writeFileSync(filler, Buffer.alloc(9_000_000))).toThrow('ENOSPC');
  let stage;
  claude.always((body) => {
    if (stage === (isResult(body) ? 'after the call' : 'before the call')) fill();
    return isResult(body)
      ? 'Done.'
      : { calls: [call('write_file', { path: 'a.txt', content: 'text' })] };
  });

  for (const next of ['at the start', 'before the call', 'after the call']) {
    stage = next;
    if (stage === 'at the start') fill();
    expect(await client.ask('go'), stage).toEqual({
      outcome: 'failed',
      reply: expect.stringContaining('disk is full'),
    });
    stage = undefined;
    rmSync(filler);
    expect(await client.ask('again')).toEqual({ outcome: 'done', reply: 'Done.' });
  }

  await client.ask('set a timer for 3 seconds');
  fill();
  await expect.poll(() => daemon.stderr).toContain('timer is done');
  rmSync(filler);
  await expect.poll(async () => (await client.ask('timer status')).reply).toMatch(/no timer/i);
  expect(daemon.stderr.match(/timer is done/g)).toHaveLength(1);
});
