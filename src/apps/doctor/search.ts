import {
  CODE_SEARCH,
  searchTools,
  WEB_SEARCH,
  WebClient,
  type SearchSettings,
} from 'agent-harness';
import { openNetwork } from '../../lib/network/network.ts';
import type { Environment } from '../../lib/places.ts';
import { fetchKey, hasKey } from '../../lib/secrets/stored-keys.ts';
import { USER_AGENT } from '../../lib/version.ts';
import { destinationOfService, Floor, type Service } from '../../settings/local-only.ts';
import type { Check, DoctorParts, NamedCheck } from './check.ts';
import { ok, warning } from './results.ts';

/** The query says nothing about the user, and any service has results for it. */
const QUERY = 'linux';
/** A search has this long in a turn too. */
const SECONDS = 25;
const KEYS = { braveKey: 'BRAVE_API_KEY', gitHubToken: 'GITHUB_TOKEN' };

type Engine = Omit<Service, 'what'> &
  Pick<Check, 'cost' | 'isOptional'> & { tool: string; fix: string };

const GITHUB: Engine = {
  tool: CODE_SEARCH,
  name: 'GitHub',
  address: 'https://api.github.com',
  fix: 'Check the GitHub token in Settings, under Skills.',
};

function usualEngine(searxng: string | undefined, env: Environment): Engine {
  const tool = WEB_SEARCH;
  if (searxng)
    return {
      tool,
      name: 'SearXNG',
      address: searxng,
      relays: '/search',
      fix: 'Check the SearXNG address in Settings, under Skills, and that the server is running.',
    };
  if (hasKey(env, KEYS.braveKey))
    return {
      tool,
      name: 'Brave',
      address: 'https://api.search.brave.com',
      cost: () => 'one search to Brave',
      fix: 'Check the Brave key in Settings, under Skills.',
    };
  return {
    tool,
    name: 'DuckDuckGo',
    address: 'https://html.duckduckgo.com',
    // The user never set this up, and Jarvis works offline.
    isOptional: true,
    fix: 'Check your internet connection. You can choose another search service in Settings, under Skills.',
  };
}

export function searchChecks({ settings, env }: DoctorParts): NamedCheck[] {
  // The web skill's declaration has the loader parse this.
  const { searxng } = settings.current.web as { searxng?: string };
  const chosen = (): SearchSettings => ({
    searxng,
    braveKey: env[KEYS.braveKey]?.trim(),
    gitHubToken: env[KEYS.gitHubToken]?.trim(),
    fetchKey: (which, signal) => fetchKey(env, KEYS[which], signal),
    language: settings.current.language,
  });
  const floor = new Floor(settings);
  const network = openNetwork(env, (url) => floor.admit('search', url.href));
  const tools = searchTools(new WebClient(network, USER_AGENT, () => []), chosen);

  const checkOf = ({ tool, fix, cost, isOptional, ...service }: Engine): Check => ({
    fix,
    cost,
    isOptional,
    seconds: SECONDS,
    admit: () => floor.admit('search', () => destinationOfService({ what: 'search', ...service })),
    run: async (_, signal) => {
      const action = await tools
        .find(({ name }) => name === tool)
        ?.prepare({ query: QUERY }, [], '');
      const output = await action?.run({
        signal,
        turn: '',
        seesImages: false,
        report: () => undefined,
      });
      return output?.found?.length
        ? ok(`${service.name} gives results.`)
        : warning(`${service.name} answers, but found nothing for "${QUERY}".`, fix);
    },
  });
  const search: NamedCheck = ['search', checkOf(usualEngine(searxng, env))];
  return hasKey(env, KEYS.gitHubToken) ? [search, ['github', checkOf(GITHUB)]] : [search];
}
