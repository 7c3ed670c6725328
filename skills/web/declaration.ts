import { z } from 'zod';
import { Http, type SkillDeclaration } from '../../src/skills/declaration-api.ts';

const settings = { web: z.strictObject({ searxng: Http.optional() }).prefault({}) };

/** A search's errors are worded for the model, and name a key by its variable. */
function inFormsWords(error: unknown): never {
  if (!(error instanceof Error) || !error.message.startsWith('Blocked: ')) throw error;
  const reason = error.message.slice('Blocked: '.length);
  throw new Error(reason.replace('BRAVE_API_KEY', 'that it is complete'));
}

export default {
  about: {
    title: 'Web search',
    icon: 'Globe',
    description: 'Searches the web, Wikipedia, Hacker News and GitHub, and reads pages.',
  },
  settings,
  settingsPage: [
    {
      kind: 'secret',
      key: 'BRAVE_API_KEY',
      label: 'Brave Search key',
      description: 'With a key, searches go to Brave. Without one, they go to DuckDuckGo.',
    },
    {
      kind: 'text',
      path: 'web.searxng',
      label: 'SearXNG server',
      description: 'If you have one, searches go there instead.',
      placeholder: 'https://search.example.org',
    },
    {
      kind: 'secret',
      key: 'GITHUB_TOKEN',
      label: 'GitHub token',
      description: 'With a token, the code on GitHub can be searched too.',
    },
    {
      kind: 'text',
      path: 'web.contact',
      label: 'Contact for Wikipedia',
      description: 'Wikipedia allows more searches if it gets your mail address or web page.',
    },
  ],
  test: {
    description: 'Searches for the word "lighthouse".',
    async run({ use, settings: { web }, hasKey }) {
      const search = async (tool: string, engine: string): Promise<string> => {
        const { found = [] } = await use(tool, { query: 'lighthouse' }).catch(inFormsWords);
        if (found.length === 0) throw new Error(`${engine} answered, but found nothing.`);
        return `${engine} works. Its first result is ${found[0] ?? ''}`;
      };
      const hosted = hasKey('BRAVE_API_KEY') ? 'Brave' : 'DuckDuckGo';
      const lines = [await search('web_search', web.searxng ? 'SearXNG' : hosted)];
      if (hasKey('GITHUB_TOKEN')) lines.push(await search('code_search', 'GitHub'));
      return lines.join('\n');
    },
  },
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
