import { readMcpConfigs } from '../../settings/mcp-config.ts';
import { residenceOfServer } from '../../skills/mcp/destinations.ts';
import type { LanguageModels } from '../../master/llm/language-models.ts';
import { residenceOf, type AnyBinding } from '../../master/destination.ts';
import type { Destination, Residence } from '../../protocol/residency.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Environment, Places } from '../../lib/places.ts';
import { destinationOf, destinationOfSearxng, Floor } from '../../settings/local-only.ts';

export interface Configuration {
  places: Places;
  env: Environment;
  settings: { readonly current: Settings };
  models: LanguageModels;
  /** The model that answers now. */
  current: string;
  /** Those that routines and sub-agents may be given. */
  executors: string[];
}

/** Where each kind of data goes, worked out from what is configured at this moment. */
export async function residences({
  places,
  env,
  settings,
  models,
  current,
  executors,
}: Configuration): Promise<Residence[]> {
  const floor = new Floor(settings);
  const {
    speech_to_text: ear,
    text_to_speech: mouth,
    embeddings,
    web,
    weather,
    calendars,
    mail,
  } = settings.current;
  const row = async (
    what: string,
    name: string,
    where: Promise<Destination>,
  ): Promise<Residence> => {
    const destination = await where;
    return { what, name, ...destination, refused: !floor.allows(destination) };
  };
  const bound = (
    what: string,
    binding: AnyBinding,
    name: string = binding.provider,
  ): Promise<Residence> => row(what, name, residenceOf(binding, env, floor));
  const at = (what: string, name: string, address: string): Promise<Residence> =>
    row(what, name, destinationOf(address));
  const order = models.order(current).map(({ name }) => name);
  const engines = [
    ...(env.BRAVE_API_KEY ? [['Brave', 'https://api.search.brave.com'] as const] : []),
    ['DuckDuckGo', 'https://html.duckduckgo.com'] as const,
  ];
  const { servers } = await readMcpConfigs(places.mcp, env);
  return Promise.all([
    bound('speech to text', ear),
    bound('text to speech', mouth),
    ...order.map((name, place) =>
      bound(place === 0 ? 'model' : 'fallback model', models.binding(name), name),
    ),
    ...executors
      .filter((name) => !order.includes(name))
      .map((name) => bound('executor', models.binding(name), name)),
    bound('embeddings', embeddings),
    ...(web.searxng
      ? [row('search', 'SearXNG', Promise.resolve(destinationOfSearxng(web.searxng)))]
      : []),
    ...engines.map(([name, address]) => at('search', name, address)),
    at('weather', 'Open-Meteo', weather.url ?? 'https://api.open-meteo.com'),
    ...calendars
      .filter((one) => /^\w+:\/\//.test(one))
      .map((address, place) => at('calendar', String(place + 1), address)),
    ...(mail ? [at('mail', 'IMAP', `imap://${mail.host}`)] : []),
    ...[...servers].map(([name, config]) =>
      row('MCP server', name, residenceOfServer(config, env, floor)),
    ),
  ]);
}
