import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CONFIG, makeHome, ROOT } from '../test/support/home.ts';
import { sendJson, serve } from '../test/support/loopback.ts';
import { run, start } from '../test/support/processes.ts';

/** Builds a copy of Jarvis whose only change is the skills that the manual gives as examples. */
async function buildWithExampleSkills() {
  const manual = readFileSync(join(ROOT, 'docs/adding-a-tool.md'), 'utf8');
  const examples = manual.matchAll(/```ts\n\/\/ (skills\/\S+)\n(.*?)```/gs);
  const app = makeHome(Object.fromEntries(Array.from(examples, ([, path, code]) => [path, code])));
  for (const name of ['package.json', 'scripts', 'src', 'skills'])
    cpSync(join(ROOT, name), app.path(name), { recursive: true });
  for (const name of ['node_modules', 'assets', 'agent-workspace'])
    symlinkSync(join(ROOT, name), app.path(name));
  await run(process.execPath, [app.path('scripts/build.ts')]);
  return app.path('dist/cli.js');
}

test('a skill that is dropped into skills/ brings its tool, instant command, setting and destination', async () => {
  const cli = await buildWithExampleSkills();
  const tables = await serve((_, response) => sendJson(response, { high: '14:05' }));
  const home = makeHome({ [CONFIG]: `tides: {port: leith, url: "${tables.url}"}` });
  const jarvis = (...args) => start(process.execPath, [cli, ...args], { env: home.env }).done;
  const json = async (...args) => JSON.parse((await jarvis(...args, '--json')).stdout);

  expect((await json('tools')).map(({ name }) => name)).toEqual(
    expect.arrayContaining(['count_words', 'next_tide']),
  );
  expect(await json('intent', 'When is high tide in Oban?')).toEqual({
    intent: 'tide.next',
    slots: { name: 'oban' },
  });
  expect((await json('ask', 'When is high tide?')).reply).toBe('High tide at leith is at 14:05.');
  expect((await json('privacy')).rows).toContainEqual(
    expect.objectContaining({ what: 'tides', name: 'Tide tables', reach: 'machine' }),
  );

  home.write(CONFIG, 'tides: {url: nowhere}');
  expect((await jarvis('privacy')).stderr).toMatch(/tides\.url.*expected an address/);
});
