import { expect, test } from 'vitest';
import { call, KEY, startClaude } from '../test/support/claude-server.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { serve } from '../test/support/loopback.ts';
import { startProxy } from '../test/support/proxy.ts';

const says = (text) => (_, response) => response.end(text);

/** Has the built command fetch addresses that the user gave, and gives each result. */
async function fetching(urls, env, files) {
  const claude = await startClaude({ calls: urls.map((url) => call('web_fetch', { url })) }, 'Ok.');
  await makeHome(files, { ...claude.env, ...env }).ask(`Fetch ${urls.join(' and ')}`);
  return claude.results().map(({ content }) => content);
}

test('with no proxy, the built command fetches from a host that the user allowed', async () => {
  const site = await serve(says('direct'));
  const files = { [CONFIG]: 'web: { allow_hosts: [127.0.0.1] }' };
  expect(await fetching([site.url], {}, files)).toEqual(['direct']);
});

test('names that do not resolve here go to the proxy, but for those in NO_PROXY and private ones', async () => {
  const inside = await serve(says('private'));
  const proxy = await startProxy({
    'news.test': says('the news'),
    'skip.test': says('skipped'),
    'hop.test': (_, response) => response.writeHead(302, { location: 'http://wiki/' }).end(),
  });
  const local = ['http://wiki/', 'https://nas.local./', 'http://a.localhost/', inside.url];
  const others = ['https://skip.test/', 'https://barred.test/', 'https://hop.test/'];

  const results = await fetching(['https://news.test/', 'http://news.test/', ...others, ...local], {
    ...proxy.env,
    no_proxy: 'other.test, .skip.test',
  });

  expect(results).toEqual([
    'the news',
    'the news',
    "skip.test can't be reached (ENOTFOUND).",
    "barred.test can't be reached: the proxy answered with HTTP 403.",
    ...Array(5).fill(expect.stringMatching(/^Refused/)),
  ]);
  expect(proxy.asked.map(({ host }) => host.replace(/:\d+$/, ''))).toEqual([
    'news.test',
    'news.test',
    'barred.test',
    'hop.test',
  ]);
  expect(inside.requests).toEqual([]);
});

test('Claude is reached through a proxy that has a password and no scheme', async () => {
  const claude = await startClaude('Hello from afar.');
  const proxy = await startProxy({ 'api.anthropic.com': claude.url });
  const home = makeHome(
    {},
    {
      ANTHROPIC_API_KEY: KEY,
      NODE_EXTRA_CA_CERTS: proxy.env.NODE_EXTRA_CA_CERTS,
      https_proxy: proxy.url.replace('http://', 'ann:p%40ss@'),
    },
  );
  expect(await home.ask('Say hello')).toMatchObject({ reply: 'Hello from afar.' });
  expect(proxy.asked[0].login).toBe(`Basic ${btoa('ann:p@ss')}`);
});

test('a model is downloaded through the proxy', async () => {
  const proxy = await startProxy({ 'hub.test': (_, response) => response.writeHead(404).end() });
  const home = makeHome({}, { ...proxy.env, HF_ENDPOINT: 'https://hub.test' });
  const { stderr } = await home.jarvis('models', 'pull', 'de_DE-thorsten-medium');
  expect(stderr).toContain('hub.test answered 404');
  expect(proxy.requests[0].url).toContain('thorsten');
});

test('a mistyped proxy is named, and stops nothing that is on this machine', async () => {
  expect(await fetching(['https://news.test/'], { HTTPS_PROXY: 'ftp://ann:secret@x' })).toEqual([
    "HTTPS_PROXY is not a proxy's address. Write it as http://host:port.",
  ]);
});

test('a proxy that is down is blamed, and not the site', async () => {
  const gone = await serve(says(''));
  gone.close();
  expect(await fetching(['https://news.test/'], { HTTPS_PROXY: gone.url })).toEqual([
    "news.test can't be reached: the proxy doesn't answer (ECONNREFUSED).",
  ]);
});
