import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { quitWhateverRuns, RITUAL_OVER } from '../e2e/support/app.ts';
import { MAX_WAITING } from '../src/assistant/waiting.ts';
import { call, hold, startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, makeHome, ROOT } from '../test/support/home.ts';
import { utter } from '../test/support/speech.ts';
import { connect, isResult } from './support/client.ts';
import { LONG, report, seeded } from './support/size.ts';
import { expectFlat, usageOf } from './support/usage.ts';

const [TURNS, SAMPLE_EVERY] = LONG ? [2000, 50] : [48, 12];

const SETTINGS = `follow_up: false
model: c
models: {c: {provider: claude, context: 30000}}
speech_to_text: {unload_after_minutes: 600}
mcp: {tests: {levels: {echo: read_only}}}`;
const SERVER = join(ROOT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');

const WORK = [
  () => [],
  (turn) => [call('remember', { text: `Box ${turn % 100} is in the attic.` })],
  (turn) => [
    call('write_file', { path: 'list.md', content: `${turn}` }),
    call('read_file', { path: 'list.md' }),
  ],
  () => [call('search_files', { query: 'list' })],
  () => [call('memory_search', { query: 'where is the box' })],
  () => [call('run_readonly', { command: 'date' })],
  () => [call('call_tool', { name: 'tests__echo', input: { message: 'hello' } })],
  () => [call('system_status', {}), call('start_timer', { duration: '10 minutes' })],
];

const desktop = useDesktop();

async function startApp() {
  const claude = await startClaude();
  const mcp = JSON.stringify({ tests: { command: process.execPath, args: [SERVER] } });
  const home = makeHome(
    { ...RITUAL_OVER, [CONFIG]: SETTINGS, '.config/jarvis/mcp.json': mcp },
    { ...claude.env, ...desktop.env },
  );
  onTestFinished(() => quitWhateverRuns(desktop));
  const { child } = home.spawn([]);
  await desktop.bus.reaches('idle');
  return { claude, shell: child.pid, client: await connect(desktop) };
}

test('turn after turn, memory, descriptors and child processes stay flat', async () => {
  const { claude, shell, client } = await startApp();
  const [speech, random, samples] = [await utter('Where did I put the box?'), seeded(), []];
  let calls = [];
  claude.always((body) =>
    isResult(body) || calls.length === 0 ? 'In the attic.' : { calls: calls.splice(0) },
  );
  const failed = [];
  client.on((name, _, what, status) => {
    if (name === 'ToolFinished' ? status !== 'ok' : name === 'TurnFinished' && what !== 'done')
      failed.push([what, status]);
  });

  for (let turn = 1; turn <= TURNS; turn++) {
    if (turn % SAMPLE_EVERY === 0) {
      await client.call('Listen');
      await expect
        .poll(() => desktop.tool('pactl', 'list', 'source-outputs'))
        .toContain('electron');
      await desktop.speak(speech);
      await desktop.bus.reaches('idle');
      samples.push(await usageOf(shell));
    } else if (turn % 10 === 0)
      for (const text of ['timer for an hour', 'cancel all timers']) await client.ask(text);
    else {
      // At first each in turn, so that all that starts on demand has started.
      calls = (WORK[turn - 1] ?? WORK[Math.floor(random() * WORK.length)])(turn);
      await client.ask(`This is request ${turn}.`);
    }
  }

  expect(failed).toEqual([]);
  expectFlat(samples);
});

test('a flood of calls is refused past the limit, and blocks nothing', async () => {
  const { claude, client } = await startApp();
  const flood = async (...call) => {
    const results = await Promise.allSettled(
      Array.from({ length: LONG ? 5000 : 300 }, () => client.call(...call)),
    );
    const refusals = results.flatMap(({ reason }) => reason?.text ?? reason?.message ?? []);
    expect([...new Set(refusals)]).toEqual([expect.stringContaining('already waiting')]);
    return results.length - refusals.length;
  };
  claude.add({ text: [hold()] });

  const began = performance.now();
  expect(await flood('Ask', 'Count the stars.')).toBe(MAX_WAITING + 1);
  await flood('Say', 'Here is one more thing that somebody wants you to hear.');
  await flood('Query', JSON.stringify({ type: 'memory', query: 'stars' }));
  report(`three floods were answered in ${((performance.now() - began) / 1000).toFixed(1)} s`);
  await expect.poll(() => claude.requests).toHaveLength(1);
  await client.call('Stop');
  await desktop.bus.reaches('idle');

  claude.add('Still here.');
  expect((await client.ask('Are you there?')).reply).toBe('Still here.');
});
