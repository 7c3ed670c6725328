import { CONFIG } from './home.ts';
import { sendJson, serve } from './loopback.ts';

const range = (count) => [...Array(count).keys()];

/** A SearXNG with eight results for each query, and the site that they are on. Each of its pages has a link for each digit. */
export async function startWeb() {
  const site = await serve((_, response) =>
    response.writeHead(200, { 'content-type': 'text/plain' }).end(
      range(10)
        .map((digit) => `${site.url}/digit/${digit}`)
        .join('\n'),
    ),
  );
  const engine = await serve((_, response) => {
    const first = 8 * (engine.requests.length - 1);
    const content = `See also ${site.url}/from-snippet`;
    sendJson(response, {
      results: range(8).map((at) => ({
        url: `${site.url}/result/${first + at}`,
        title: 'A page',
        content,
      })),
    });
  });
  return {
    url: site.url,
    files: {
      [CONFIG]: `web: { searxng: "${engine.url}", allow_hosts: [127.0.0.1, localhost] }\nweather: { url: "${engine.url}" }`,
    },
    digit: (digit) => `${site.url}/digit/${digit}`,
    result: (at) => `${site.url}/result/${at}`,
    fetched: () => site.requests.map(({ url }) => url),
    searched: () =>
      engine.requests.map(({ url }) => new URL(url, engine.url).searchParams.get('q')),
  };
}

/** An Open-Meteo that knows only Oban, where it is 4 degrees. Gives its address. */
export async function serveWeather() {
  const oban = {
    name: 'Oban',
    admin1: 'Scotland',
    country_code: 'GB',
    latitude: 56,
    longitude: -5,
  };
  const forecast = {
    current: { temperature_2m: 4, weather_code: 3, wind_speed_10m: 12 },
    daily: {
      time: ['2027-01-13'],
      weather_code: [63],
      temperature_2m_min: [1],
      temperature_2m_max: [5],
      precipitation_probability_max: [80],
    },
  };
  const site = await serve(({ url }, response) => {
    const name = new URL(url, site.url).searchParams.get('name');
    sendJson(response, name === null ? forecast : { results: name === 'Oban' ? [oban] : [] });
  });
  return site.url;
}
