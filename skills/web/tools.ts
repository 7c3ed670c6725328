import { offload, pageTools, searchTools, type Skill } from '../../src/skills/api.ts';
import { settingsOf } from '../../src/skills/declaration-api.ts';
import declaration from './declaration.ts';
import type { toMarkdown } from './readable.job.ts';

const NEEDS: Record<string, string> = {
  google_search: 'SearXNG, or it uses web_search',
  code_search: 'GITHUB_TOKEN, or it finds repositories',
};

/** These repeat another tool under a name that people know, so a sub-agent can do without them. */
const SECOND_NAMES = ['google_search', 'web_fetch'];

const KEYS = { braveKey: 'BRAVE_API_KEY', gitHubToken: 'GITHUB_TOKEN' };

const IN_BRIEFINGS = ['web_search', 'wiki_search', 'hn_search', 'fetch_page'];

const ADD_CONTACT =
  'It limits programs that give no contact address. The user can give theirs in Settings, under Skills.';

const skill: Skill = ({ web, settings, key, fetchKey }) =>
  [
    ...searchTools(web, () => ({
      searxng: settingsOf(declaration, settings).web.searxng,
      braveKey: key(KEYS.braveKey),
      gitHubToken: key(KEYS.gitHubToken),
      fetchKey: (which, signal) => fetchKey(KEYS[which], signal),
      language: settings.current.language,
      wikiAdvice: settings.current.web.contact ? undefined : ADD_CONTACT,
    })),
    ...pageTools(web, (html, url, signal) =>
      offload<typeof toMarkdown>(
        new URL('readable.job.js', import.meta.url),
        { html, url },
        signal,
      ),
    ),
  ].map((tool) => ({
    ...tool,
    needs: NEEDS[tool.name],
    capability: SECOND_NAMES.includes(tool.name) ? undefined : 'network',
    inRoutines: IN_BRIEFINGS.includes(tool.name) ? 'briefing' : undefined,
  }));

export default skill;
