import { expect, test } from 'vitest';
import { call, startClaude } from '../test/support/claude-server.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { sendJson } from '../test/support/loopback.ts';
import { keyOf, serveService } from '../test/support/model-services.ts';
import { startProxy } from '../test/support/proxy.ts';

test('Gemini needs only its key, and gets its signatures back from one run to the next', async () => {
  const gemini = await serveService('gemini');
  const proxy = await startProxy({ [gemini.host]: gemini.url });
  const home = makeHome({ 'a.txt': 'A' }, { ...proxy.env, GEMINI_API_KEY: keyOf('gemini') });

  for (const text of ['Tell me about the first thing', 'And once more'])
    expect(await home.ask('--model', 'gemini', text)).toMatchObject({
      reply: 'Read.',
      tools: [{ name: 'read_file', status: 'ok' }],
    });

  expect(JSON.stringify(gemini.chats.at(-1)).match(/signed\/by\/gemini/g)).toHaveLength(2);
  expect(gemini.refused).toEqual([]);
});

test("Wikipedia is given the user's contact, which no other site gets", async () => {
  const proxy = await startProxy({
    'en.wikipedia.org'({ url, headers }, response) {
      if (!headers['user-agent'].includes('@')) return response.writeHead(403).end();
      if (url.startsWith('/w/')) return sendJson(response, { query: { search: [] } });
      return response.writeHead(302, { location: 'https://wikipedia.org.test/' }).end();
    },
    'wikipedia.org.test': (_, response) => response.end('A page.'),
  });
  const search = call('wiki_search', { query: 'otters' });
  const page = 'https://en.wikipedia.org/wiki/Otter';
  const claude = await startClaude(
    { calls: [search] },
    'Done.',
    { calls: [search, call('fetch_page', { url: page })] },
    'Done.',
  );
  const home = makeHome({}, { ...claude.env, ...proxy.env });

  await home.ask('Go on');
  expect(claude.results()[0].content).toMatch(/Wikipedia refused.*contact address.*under Skills/);

  home.write(CONFIG, 'web: {contact: ann@example.org}');
  expect((await home.ask(`Go on with ${page}`)).tools).toMatchObject([
    { status: 'ok' },
    { status: 'ok' },
  ]);
  const told = proxy.requests.filter(({ headers }) =>
    /^Jarvis\/\S+ \(ann@example.org\)$/.test(headers['user-agent']),
  );
  expect(told.map(({ host }) => host)).toEqual(['en.wikipedia.org', 'en.wikipedia.org']);
  expect(proxy.requests).toHaveLength(4);

  home.write(CONFIG, 'web: {contact: "ann@example.org\\r\\nCookie: x"}');
  expect((await home.jarvis('ask', 'Go on')).stderr).toMatch(/contact.*expected your mail address/);
});
