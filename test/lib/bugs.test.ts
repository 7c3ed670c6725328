import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bugIn, WebClient } from 'agent-harness';
import { expect, onTestFinished, test, vi } from 'vitest';
import { offload } from '../../src/lib/processes/offload.ts';
import { call } from '../support/claude-server.ts';
import { makeHome, ROOT } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const thrownBy = (work) => Promise.try(work).catch((error) => error);
const signal = new AbortController().signal;
const logOf = ({ places }) => readFileSync(join(places.state, 'assistant.log'), 'utf8');

test.each([
  ['a call of what is no function', true, () => ({}).missing()],
  ['a module that is missing', true, () => import(/* @vite-ignore */ `./${'absent'}.js`)],
  ['a refused connection', false, () => fetch('http://127.0.0.1:0/')],
  ['a bad address', false, () => new URL('::')],
  ['a missing file', false, () => readFileSync('/absent')],
  ['a name with a null in it', false, () => readFileSync('a\0b')],
  ['bad JSON', false, () => JSON.parse('{')],
])('whether %s is a programming error: %s', async (_, expected, work) => {
  const error = await thrownBy(work);
  expect(error).toBeInstanceOf(Error);
  expect(bugIn(new Error('wrapped', { cause: error })) !== undefined).toBe(expected);
});

test('a programming error in the network layer is not passed off as a site that is down', async () => {
  const network = {
    resolve: async () => ['93.184.215.14'],
    fetch: async () => new network.Agent(),
  };
  const web = new WebClient(network, 'Test', () => []);
  await expect(web.get(new URL('https://a.test'), { signal })).rejects.toThrow(TypeError);
});

test('a programming error on a thread keeps its stack', async () => {
  const home = makeHome({
    'job.mjs': `import { serveJob } from '${ROOT}/src/lib/processes/offload.ts';
      await serveJob(function faultyJob(input) { return input.missing.field; });`,
  });
  const error = await thrownBy(() =>
    offload(new URL(`file://${home.path('job.mjs')}`), {}, signal),
  );
  expect(bugIn(error).stack).toContain('faultyJob');
});

test('a programming error in a tool is told as one, and logged with its stack', async () => {
  const { calls, home, parts } = await startJarvis();
  parts().changes.write = function faultyWrite() {
    return undefined.path;
  };
  expect(await calls(call('write_file', { path: 'a.md', content: 'a' }))).toEqual([
    { status: 'error', text: expect.stringContaining('programming error') },
  ]);
  expect(logOf(home)).toMatch(/programming error/);
  expect(logOf(home)).toMatch(/at .*faultyWrite/);
});

test('a programming error on the way to the model is not passed off as a network fault', async () => {
  const { ask, home } = await startJarvis();
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(globalThis, 'fetch').mockImplementation(function faultyFetch() {
    return undefined.origin;
  });
  expect((await ask('Hello there')).reply).toContain('programming error');
  expect(logOf(home)).toContain('faultyFetch');
});
