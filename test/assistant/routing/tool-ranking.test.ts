import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { listTools } from '../../../src/apps/daemon/assemble.ts';
import { ToolRanking } from '../../../src/assistant/routing/tool-ranking.ts';
import { placesOf } from '../../../src/lib/places.ts';
import { loadToolExamples } from '../../../src/skills/tool-examples.ts';
import { makeHome } from '../../support/home.ts';

const MISSING = { hasRoutingEmbedder: false };

async function setUp({ embedder = MISSING, language = 'en', home = makeHome() } = {}) {
  const places = placesOf(home.env);
  const { registered: tools } = await listTools(home.env);
  const ranking = new ToolRanking({
    examples: () => loadToolExamples(places),
    embedder,
    cache: places.promptCache,
    language: () => language,
    commonTools: ['read_file'],
  });
  const offer = (text, more) =>
    ranking.offer({ text, system: [], tools, ...more }, new AbortController().signal);
  const names = async (...request) => (await offer(...request)).tools.map(({ name }) => name);
  return { offer, names, tools, places, home };
}

test('with no embedder, tools are ranked by their words, and talk gets none', async () => {
  const { names } = await setUp();
  expect((await names('Search Wikipedia for otters'))[0]).toBe('wiki_search');
  expect(await names('Tell me a riddle')).toEqual([]);
});

test.each([
  ['Delete the water bill', undefined, true],
  ['Yes', 'Delete the water bill', true],
  ['Read the water bill', undefined, false],
  ["Read the water bill but don't delete it", undefined, false],
  ['How do I delete a file?', undefined, false],
  ['No, not that one', 'Delete the water bill', false],
])('for "%s" after "%s", deleting is on offer: %s', async (text, previous, isOffered) => {
  const { tools, withheld } = await (await setUp()).offer(text, { previous });
  expect(tools.some(({ name }) => name === 'delete_file')).toBe(isOffered);
  expect(withheld.includes('delete_file')).toBe(!isOffered);
});

test("a user's tool is offered as it is, and a server's only through find_tools", async () => {
  const { offer, names } = await setUp();
  const tool = { name: 'water_ferns', description: 'Water the ferns.', inputSchema: {} };
  const extraTools = { all: async () => ({ tools: [tool], problems: [] }) };
  const system = [{ key: 'tools', text: '- water_ferns: Water the ferns.' }];
  expect(await names('ferns need watering', { extraTools, system })).toEqual(['water_ferns']);
  const ofServer = await offer('ferns need watering', { extraTools });
  expect(ofServer.tools.map(({ name }) => name)).toEqual(['find_tools']);
  expect(JSON.stringify(ofServer)).not.toContain('water_ferns');
});

test('in another language the common tools are offered, and no English reply ends the turn', async () => {
  const { offer } = await setUp({ language: 'de' });
  expect(await offer('Lies die Rechnung')).toMatchObject({
    tools: [{ name: 'read_file' }],
    takesOneCall: false,
  });
});

test('the first request waits for few examples to be embedded, and after a restart for none', async () => {
  const batches = [];
  const embedder = {
    hasRoutingEmbedder: true,
    async embedForRouting(texts) {
      batches.push(texts.length);
      return texts.map((text) => Float32Array.of(Number(/timer/.test(text)), 0.1));
    },
  };
  const first = await setUp({ embedder });
  await first.offer('a timer');
  const examples = (await loadToolExamples(first.places)).flatMap(({ requests }) =>
    Object.keys(requests),
  );
  expect(batches[0]).toBeLessThan(examples.length / 5);
  await vi.waitUntil(() => existsSync(join(first.places.promptCache, 'example-vectors')), {
    timeout: 20_000,
  });
  const before = await first.offer('a timer');
  batches.length = 0;
  expect(await (await setUp({ embedder, home: first.home })).offer('a timer')).toEqual(before);
  expect(batches).toEqual([1]);
});

test.each([
  ['Turn the wifi back on', { name: 'wifi', on: true }],
  ['Turn the wifi off now', { name: 'wifi', on: false }],
  ['Turn the volume down', { change: -10 }],
])('"%s" is shown only examples that point the same way', async (text, input) => {
  const [{ examples }] = (await (await setUp()).offer(text)).tools;
  expect(examples.map((one) => one.input)).toEqual([input]);
});

test.each([
  ['Add salt and black pepper to the shopping list', []],
  ['Set a timer for an hour and a half', []],
  [
    'Add salt and pepper to the shopping list and pause the music',
    ['Add salt and pepper to the shopping list', 'pause the music'],
  ],
])('"%s" is split only where a request begins', async (text, steps) => {
  expect((await (await setUp()).offer(text)).steps).toEqual(steps);
});

test('every example fits its tool, and every destructive tool says which words ask for it', async () => {
  const { tools, places } = await setUp();
  const faults = (await loadToolExamples(places)).flatMap(({ tool: name, requests, askedBy }) => {
    const tool = tools.find((one) => one.name === name);
    if (!tool || (tool.permission === 'destructive' && !askedBy)) return name;
    const { properties, required = [] } = tool.inputSchema;
    const fits = (input) =>
      Object.keys(input).every((key) => key in properties) && required.every((key) => key in input);
    return Object.keys(requests).filter(
      (request) => !fits(requests[request]) || askedBy?.test(request) === false,
    );
  });
  expect(faults).toEqual([]);
});
