import { globSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { eraseData } from '../src/apps/daemon/window-api/erase.ts';
import { briefCall, toPlainChat } from '../src/master/llm/plain-chat.ts';
import { CONFIG, JARVIS, makeHome, WORKSPACE } from '../test/support/home.ts';
import { startJarvis } from '../test/support/jarvis.ts';
import { serve } from '../test/support/loopback.ts';
import { gguf } from '../test/support/models.ts';
import { childrenOf, start } from '../test/support/processes.ts';

const FILES = { [`${WORKSPACE}/BOOTSTRAP.md`]: '# completed', 'Pictures/cat.jpg': '' };
const NO_KEY = { ANTHROPIC_API_KEY: '' };
const embedded = (binding) =>
  startJarvis({ env: NO_KEY, files: { ...FILES, [CONFIG]: `models: {embedded: {${binding}}}` } });
const workers = () => childrenOf(process.pid, 'worker.js');
const LIST = 'Which files are in my Pictures folder?';

test("with no key the embedded model's call runs, and the next turn reuses the evaluated prompt", async () => {
  const { ask, events } = await embedded('model: smollm2-360m');

  const first = await ask(LIST);
  const second = await ask('Thanks!');

  expect(first).toMatchObject({ outcome: 'done', model: 'embedded' });
  expect(first.tools[0]).toEqual({
    name: 'list_files',
    input: { path: '~/Pictures' },
    status: 'ok',
  });
  expect(events.find(({ card }) => card).card.entries).toMatchObject([{ name: 'cat.jpg' }]);
  expect(second.usage.cached).toBeGreaterThan(5 * second.usage.input);
});

test('after a restart the start of the prompt comes from a private file, and a damaged one is replaced', async () => {
  const { ask, home, events, restart } = await embedded('model: smollm2-135m');
  const { promptCache } = home.places;
  const saved = () => globSync(join(promptCache, '*.prompt'));
  const cachedAfterRestart = async () => {
    await restart();
    const { turn } = await ask({ text: 'Hello!', newConversation: true });
    return events.find((event) => event.type === 'usage' && event.turn === turn).cached;
  };

  expect(await cachedAfterRestart()).toBe(0);
  expect(saved().map((file) => statSync(file).mode & 0o777)).toEqual([0o600]);
  truncateSync(saved()[0], 10_000);
  expect(await cachedAfterRestart()).toBe(0);
  expect(await cachedAfterRestart()).toBeGreaterThan(300);

  await restart(() => eraseData(home.places));
  expect(saved()).toEqual([]);
});

test('the smallest model is held to a schema that it has never seen, and a warm-up leaves it little to evaluate', async () => {
  const { parts } = await embedded('model: smollm2-135m');
  await parts().settings.load();
  const model = await parts().master.models.order('embedded')[0].open();
  const input = z.strictObject({
    shade: z.enum(['qx', 'qy']),
    coats: z.int(),
    gloss: z.boolean().optional(),
  });
  const tools = [{ name: 'zz_paint', description: 'Paint.', inputSchema: z.toJSONSchema(input) }];
  const said = (role, text) => ({ role, content: [{ type: 'text', text }] });
  const wrongly = [said('user', 'Look.'), said('assistant', 'look {"at": "sky"}')];
  const request = {
    system: [{ text: 'Use tools.' }],
    tools,
    messages: [...wrongly, ...wrongly, ...wrongly],
    maxTokens: 100,
    mustChoose: true,
  };
  const { signal } = new AbortController();

  await model.warm(request, signal);
  const { content, usage } = await model.complete(
    { ...request, messages: [...request.messages, said('user', 'Look.')] },
    { signal, onText: () => undefined },
  );

  const made = content.find(({ type }) => type === 'tool_call');
  expect(made.name).toBe('zz_paint');
  expect(input.safeParse(made.input).error).toBeUndefined();
  expect(usage.input).toBeLessThan(15);
  expect(toPlainChat(request, briefCall)[0].text).toContain('zz_paint(shade, coats, gloss?)');
});

test('a crashed worker is started again, and an idle model is unloaded', async () => {
  const { ask, parts, home } = await embedded('model: smollm2-135m');
  home.write(
    CONFIG,
    `models: {embedded: {model: "${gguf('smollm2-135m')}", unload_after_minutes: 0.001}}\nlimits: {reply_tokens: 4, steps: 1}`,
  );
  const asking = ask('Hello!');
  await expect.poll(workers).toHaveLength(1);
  process.kill((await workers())[0], 'SIGKILL');

  expect((await asking).usage.output).toBeGreaterThan(0);
  await expect.poll(workers).toEqual([]);
  expect(parts().assistant.state).toBe('idle');
});

test("when the catalogue's first choices are refused, a first start goes on with the next", async () => {
  const hub = await serve((_, response) => response.writeHead(403).end());
  const home = makeHome(
    { ...FILES, [CONFIG]: 'limits: {reply_tokens: 4, steps: 1}' },
    { HF_ENDPOINT: hub.url },
  );

  const { stdout } = await start(JARVIS, ['ask', '--json', 'Hello!'], { env: home.env }).done;

  expect(JSON.parse(stdout).usage.output).toBeGreaterThan(0);
});
