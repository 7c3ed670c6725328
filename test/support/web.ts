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
