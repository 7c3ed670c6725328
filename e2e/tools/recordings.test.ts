import { expect, test } from 'vitest';
import { startBus } from '../../test/support/bus.ts';
import { call, hold } from '../../test/support/claude-server.ts';
import { CONFIG, makeHome } from '../../test/support/home.ts';
import { sendJson, serve } from '../../test/support/loopback.ts';
import { HUMAN, sox } from '../../test/support/speech.ts';
import { startClaudeByTopic, startsJob } from '../support/job-script.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

const TOOL = 'transcribe_recording';
const settingsFor = (server) => ({
  [CONFIG]: `speech_to_text: {provider: openai, url: "${server.url}"}`,
});
/** It has speech three times, half a minute apart. */
const threeParts = () => sox(HUMAN.novel, 'pad 0 27 repeat 2');

toolTest([TOOL], 'a recording is transcribed, and one among the secrets asks first', async () => {
  const { use, home, claude } = await startProduct({ files: { '.ssh/memo.wav': 'RIFF' } });
  // The command waits for its job, so the next call finds the transcript.
  expect(await use(TOOL, { path: HUMAN.novel, background: true })).toContain('as job 1');
  expect(await use(TOOL, { path: HUMAN.novel })).toMatch(
    /\[0:00\] He was not an ill.disposed young man/i,
  );
  claude.add({ calls: [call(TOOL, { path: '~/.ssh/memo.wav' })] }, 'I may not.');
  expect((await home.ask('And the memo?')).tools).toMatchObject([{ status: 'denied' }]);
});

test('a job reads all of a long transcript, which is made only once, and sums it up', async () => {
  const server = await serve((_, response) =>
    sendJson(response, { text: `${'and so on '.repeat(1100)}part ${server.requests.length}.` }),
  );
  const path = await threeParts();
  const readOn = {
    get calls() {
      const [, offset] = /with offset (\d+)/.exec(claude.results().at(-1).content);
      return [call(TOOL, { path, offset: Number(offset) })];
    },
  };
  const claude = await startClaudeByTopic({
    'Take your time': startsJob('Sum up the talk', ['read']),
    'Sum up the talk': [{ calls: [call(TOOL, { path })] }, readOn, 'It has three parts.'],
  });
  const home = makeHome(settingsFor(server), claude.env);
  await home.jarvis('ask', 'Take your time over it');

  const read = claude
    .results()
    .map(({ content }) => content)
    .join();
  expect(read.match(/\[\d:\d\d\]|part \d/g)).toEqual([
    '[0:00]',
    'part 1',
    '[0:30]',
    'part 2',
    '[1:00]',
    'part 3',
  ]);
  expect(server.requests).toHaveLength(3);
  expect(JSON.parse((await home.jarvis('jobs', '--json')).stdout)).toMatchObject([
    { state: 'done', text: 'It has three parts.', untrusted: true },
  ]);
});

test('as a job it waits for a turn to end, shows its progress, and can be cancelled', async () => {
  const server = await serve((_, response) => {
    if (server.requests.length === 1) sendJson(response, { text: 'Hello.' });
  });
  const held = hold();
  const claude = await startClaudeByTopic({
    'Write it out': [
      { calls: [call(TOOL, { path: await threeParts(), background: true })] },
      { text: ['It has begun.', held] },
    ],
  });
  const bus = await startBus();
  const home = makeHome(settingsFor(server), { ...claude.env, ...bus.env });
  home.spawn(['daemon']);
  await bus.reaches('idle');
  const job = async () => JSON.parse((await home.jarvis('jobs', '--json')).stdout)[0];

  home.spawn(['ask', 'Write it out']);
  await expect.poll(job).toMatchObject({ kind: 'recording', text: 'Transcribed 0:00 of 1:29' });
  expect(await job()).toMatchObject({ text: 'Transcribed 0:00 of 1:29' });
  expect(server.requests).toEqual([]);
  held.release();
  await expect.poll(() => server.requests).toHaveLength(2);
  expect((await job()).text).toMatch(/^Transcribed 0:[1-3]\d of/);
  await home.jarvis('jobs', 'cancel', '1');
  expect(await job()).toMatchObject({ state: 'cancelled' });
});
