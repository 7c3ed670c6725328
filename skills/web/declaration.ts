import { z } from 'zod';
import { Http, type SkillDeclaration } from '../../src/skills/declaration-api.ts';

const settings = { web: z.strictObject({ searxng: Http.optional() }).prefault({}) };

export default {
  settings,
  settingsPage: [
    {
      path: 'web.contact',
      label: 'Your mail address or web page, for Wikipedia only',
      kind: 'text',
    },
  ],
  keys: ['BRAVE_API_KEY', 'GITHUB_TOKEN'],
  destinations: ({ web: { searxng } }, hasKey) => [
    // A SearXNG server passes each query on to other search engines.
    ...(searxng ? [{ what: 'search', name: 'SearXNG', address: searxng, relays: '/search' }] : []),
    ...(hasKey('BRAVE_API_KEY')
      ? [{ what: 'search', name: 'Brave', address: 'https://api.search.brave.com' }]
      : []),
    { what: 'search', name: 'DuckDuckGo', address: 'https://html.duckduckgo.com' },
  ],
  smallModel: { tools: ['web_search'] },
  narrowedInRoutines: true,
} satisfies SkillDeclaration<typeof settings>;
