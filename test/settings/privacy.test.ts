import dns from 'node:dns/promises';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import { isIP } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { call } from '../support/claude-server.ts';
import { CONFIG, makeHome } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { serve } from '../support/loopback.ts';

/** Answers as an Ollama whose one model is passed on to a cloud. */
async function startRelay() {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    response.end(
      JSON.stringify({
        models: [{ name: 'big:latest', remote_host: 'https://cloud.example:443' }],
      }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, paths };
}

/** The hosts that this process asks for, by either of its two ways. Nothing gets further than loopback. */
function recordRequests() {
  const hosts = new Set();
  const { lookup } = dns;
  vi.spyOn(dns, 'lookup').mockImplementation((host, options) =>
    isIP(host) ? lookup(host, options) : (hosts.add(host), Promise.reject(new Error('Recorded.'))),
  );
  syncBuiltinESMExports();
  const real = globalThis.fetch;
  vi.stubGlobal('fetch', (input, init) => {
    const { hostname } = new URL(input.url ?? input);
    hosts.add(hostname);
    return hostname === '127.0.0.1' ? real(input, init) : Promise.reject(new Error('Recorded.'));
  });
  onTestFinished(() => void (vi.restoreAllMocks(), vi.unstubAllGlobals(), syncBuiltinESMExports()));
  return hosts;
}

test('privacy is worked out from the settings, and a local server with a cloud model counts as the internet', async () => {
  const relay = await startRelay();
  const home = makeHome({
    [CONFIG]: `model: big\nfallback: [claude]\nmodels: { big: { provider: ollama, url: "${relay.url}", model: big } }\nspeech_to_text: { provider: wyoming, url: "tcp://192.168.7.7:10300" }\nweb: { searxng: "http://localhost:8888" }`,
    '.config/jarvis/mcp.json': JSON.stringify({
      far: { url: 'https://mcp.example/x?key=secret' },
      near: { command: 'true' },
    }),
  });
  const { rows } = JSON.parse((await home.jarvis('privacy', '--json')).stdout);
  expect(rows.map(({ what, reach, host }) => `${what}: ${reach} ${host}`)).toEqual([
    'speech to text: network 192.168.7.7',
    'text to speech: machine null',
    'model: internet cloud.example',
    'fallback model: internet api.anthropic.com',
    'embeddings: machine null',
    'search: internet localhost',
    'search: internet html.duckduckgo.com',
    'weather: internet api.open-meteo.com',
    'MCP server: internet mcp.example',
    'MCP server: unknown null',
  ]);
});

test('under Local only, no request leaves for a provider, a fallback, a sub-agent, a routine, search, speech or an MCP server', async () => {
  const [relay, hosts] = [await startRelay(), recordRequests()];
  const far = (provider) => `{ provider: ${provider}, url: "https://far.example", model: m }`;
  const { ask, calls, claude, home, parts } = await startJarvis({
    files: {
      [CONFIG]: `residency_floor: machine\nmodel: far\nfallback: [lan, relayed, claude]\nspeech_to_text: ${far('openai')}\ntext_to_speech: ${far('openai')}\nembeddings: ${far('openai')}
models:\n  far: ${far('vllm')}\n  lan: { provider: vllm, url: "http://192.168.7.7:8000" }\n  relayed: { provider: ollama, url: "${relay.url}", model: big }`,
      '.config/jarvis/mcp.json': JSON.stringify({
        far: { url: 'https://mcp.example/' },
        near: {
          command: process.execPath,
          args: ['-e', `fetch('${relay.url}/from-mcp').finally(() => process.exit())`],
        },
      }),
      'app/a.txt': '',
    },
  });
  expect(await ask('Hello', 'Hi.')).toMatchObject({ outcome: 'done', model: 'claude' });
  const results = await calls(
    call('web_search', { query: 'x' }),
    call('fetch_page', { url: 'https://page.example/' }),
    call('weather', { place: 'Oslo' }),
    call('call_tool', { name: 'far__x', input: {} }),
  );
  expect(results).toEqual(
    Array(4).fill({ status: 'error', text: expect.stringContaining('Local only is on') }),
  );
  await calls(call('call_tool', { name: 'near__x', input: {} }));
  await ask('go', { calls: [call('delegate', { task: 'Look.' })] }, 'Found.', 'Done.');
  expect(claude.results().at(-1).content).toBe('Found.');
  claude.add('Tidy.');
  expect(await parts().routines.run({ folder: home.path('app'), task: 'Tidy.' })).toMatchObject({
    reply: 'Tidy.',
  });
  const { master } = parts();
  for (const use of [
    master.recognise([new Float32Array(512)]),
    master.speak('Hi.', () => undefined),
    master.embed(['x']),
  ].map((one) => one.catch(String)))
    expect(await use).toContain('Local only is on');
  expect([[...hosts], [...new Set(relay.paths)]]).toEqual([['127.0.0.1'], ['/api/tags']]);

  home.write(
    CONFIG,
    home
      .read(CONFIG)
      .replace('residency_floor: machine', '')
      .replace('[lan, relayed, claude]', '[claude]'),
  );
  await ask('Hello', 'Hi.');
  expect([...hosts]).toContain('far.example');
});

test('under Local only, a search through a local SearXNG is refused, and a link that the user did not give asks', async () => {
  const searxng = await serve((_, response) => response.end('{"results":[]}'));
  const { ask, calls, dialogs } = await startJarvis({
    files: { [CONFIG]: `residency_floor: machine\nweb: { searxng: "${searxng.url}" }` },
    env: { PATH: '/nowhere' },
    answer: () => false,
  });
  const open = call('open_link', { url: 'https://far.test/a' });
  expect(await calls(open, call('web_search', { query: 'x' }))).toMatchObject([
    { status: 'denied' },
    { status: 'error', text: expect.stringContaining('SearXNG would pass') },
  ]);
  await ask('Open far.test/a for me', { calls: [open] }, 'Done.');
  expect([searxng.requests, dialogs]).toMatchObject([
    [],
    [[{ reason: expect.stringContaining('Local only') }]],
  ]);
});

test("under Local only, a command and a user's tool run with no network, or are refused", async () => {
  const site = await serve((_, response) => response.end('reached'));
  const command = `touch ~/ran; curl -s ${site.url}`;
  const { calls, home, restart } = await startJarvis({
    files: {
      [CONFIG]: 'residency_floor: machine',
      '.config/jarvis/tools/ping.json': JSON.stringify({ name: 'ping', description: 'x', command }),
    },
  });
  const both = [call('run_command', { command }), call('call_tool', { name: 'ping', input: {} })];
  const failing = (words) =>
    Array(2).fill({ status: 'error', text: expect.stringContaining(words) });

  expect(await calls(...both)).toEqual(failing('Exit code 7'));
  expect([home.has('ran'), site.requests]).toEqual([true, []]);
  await restart(() => (home.env.PATH = '/nowhere'));
  expect(await calls(...both)).toEqual(failing('bubblewrap'));
});
