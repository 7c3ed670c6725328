import { expect } from 'vitest';
import { CONFIG } from '../../test/support/home.ts';
import { sendJson } from '../../test/support/loopback.ts';
import { startProxy } from '../../test/support/proxy.ts';

const json = (value) => (_, response) => sendJson(response, value);
const html = (text) => (_, response) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end(text);

const PAGE = 'https://birds.test/pelicans';
const SITES = {
  'html.duckduckgo.com': html(
    `<div id="links"><div class="web-result"><h2><a href="${PAGE}">Pelicans</a></h2><p class="result__snippet">They fish.</p></div></div>`,
  ),
  'searx.test': json({ results: [{ url: PAGE, title: 'Pelicans', content: 'They dive.' }] }),
  'en.wikipedia.org': json({ query: { search: [{ title: 'Pelican', snippet: 'A <b>bird</b>' }] } }),
  'hn.algolia.com': json({ hits: [{ objectID: '7', title: 'On pelicans', url: PAGE, points: 3 }] }),
  'api.github.com': json({
    items: [{ html_url: 'https://github.com/a/pelican', full_name: 'a/pelican' }],
  }),
  'birds.test': html('<title>Pelicans</title><article><p>They <b>fish</b> at dawn.</p></article>'),
  'api.birds.test': json({ wingspan: 3 }),
  'geocoding-api.open-meteo.com': json({
    results: [{ name: 'Oban', latitude: 56.4, longitude: -5.5, country_code: 'GB' }],
  }),
  'api.open-meteo.com': json({
    current: { temperature_2m: 3.6, weather_code: 61, wind_speed_10m: 12 },
    daily: {
      time: ['2027-01-13'],
      weather_code: [63],
      temperature_2m_min: [1],
      temperature_2m_max: [5],
      precipitation_probability_max: [80],
    },
  }),
};

const search = { request: 'Look up pelicans.', input: { query: 'pelicans' } };
const address = (url) => ({ request: `Read ${url} for me.`, input: { url } });

/** For each tool that uses the web: what it is asked, what the service must get, and what the model must get. */
export const WEB_CASES = {
  web_search: {
    ...search,
    sent: /^html\.duckduckgo\.com\/html\/ q=pelicans$/,
    result: `Pelicans\n${PAGE}\nThey fish.`,
  },
  google_search: {
    ...search,
    settings: 'web: { searxng: "https://searx.test" }',
    sent: /^searx\.test\/search\?q=pelicans.*engines=google/,
    result: `Pelicans\n${PAGE}\nThey dive.`,
  },
  wiki_search: {
    ...search,
    sent: /^en\.wikipedia\.org\/.*srsearch=pelicans/,
    result: 'Pelican\nhttps://en.wikipedia.org/wiki/Pelican\nA bird',
  },
  hn_search: {
    ...search,
    sent: /^hn\.algolia\.com\/.*query=pelicans/,
    result: `On pelicans\n${PAGE}\n3 points`,
  },
  code_search: {
    ...search,
    sent: /^api\.github\.com\/search\/repositories\?q=pelicans/,
    result: 'a/pelican\nhttps://github.com/a/pelican',
  },
  fetch_page: {
    ...address(PAGE),
    sent: /^birds\.test\/pelicans/,
    result: '# Pelicans\n\nThey **fish** at dawn.',
  },
  web_fetch: {
    ...address('https://api.birds.test/pelican.json'),
    sent: /^api\.birds\.test\/pelican\.json/,
    result: '{"wingspan":3}',
  },
  weather: {
    request: 'Plan a day out in Oban.',
    input: { place: 'Oban' },
    sent: /^api\.open-meteo\.com\/v1\/forecast\?latitude=56\.4/,
    result: 'Now: light rain, 4 °C, wind 12 km/h',
  },
};

/** Runs a tool's case on the product that `startProduct` gives, with a proxy that stands for the services. */
export async function checkWebTool(startProduct, name) {
  const { request, input, settings = '', sent, result } = WEB_CASES[name];
  const proxy = await startProxy(SITES);
  const { use } = await startProduct({ env: proxy.env, files: { [CONFIG]: settings } });

  expect(await use(name, input, { request })).toContain(result);

  const { host, url, body } = proxy.requests.at(-1);
  expect(`${host}${url} ${body}`).toMatch(sent);
}
