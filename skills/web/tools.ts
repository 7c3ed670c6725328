import { offload, pageTools, searchTools, type Skill } from '../../src/skills/api.ts';
import type { toMarkdown } from './readable.job.ts';

const NEEDS: Record<string, string> = {
  google_search: 'SearXNG, or it uses web_search',
  code_search: 'GITHUB_TOKEN, or it finds repositories',
};

/** These repeat another tool under a name that people know, so a sub-agent can do without them. */
const SECOND_NAMES = ['google_search', 'web_fetch'];

const skill: Skill = ({ web, settings, key }) =>
  [
    ...searchTools(web, () => ({
      searxng: settings.current.web.searxng,
      braveKey: key('BRAVE_API_KEY'),
      gitHubToken: key('GITHUB_TOKEN'),
      language: settings.current.language,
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
  }));

export default skill;
