import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { skillMethods } from '../../../protocol/window/skills.ts';
import { readSkills, warningsOf } from '../../../services/workspace/skill-files.ts';
import { isOffered } from '../../../skills/registry.ts';
import type { Jarvis } from '../assemble.ts';

/** Serves the Skills and MCP servers pages. */
export function skillHandlers({
  desktop,
  places,
  skills,
  toolbox: { registered, extensions },
}: Pick<Jarvis, 'desktop' | 'places' | 'skills' | 'toolbox'>): WindowHandlers<
  keyof typeof skillMethods
> {
  return {
    async skills() {
      const [installed, added] = await Promise.all([
        readSkills(places.skills),
        extensions.declared(),
      ]);
      const tools = [
        ...registered.filter(isOffered),
        ...added.tools.map((tool) => ({ ...tool, skill: 'your own' })),
      ];
      return {
        builtIn: [...Map.groupBy(tools, ({ skill }) => skill)].map(([name, own]) => ({
          name,
          tools: own.map((tool) => ({ name: tool.name, level: tool.permission })),
        })),
        installed: installed.skills.map(({ name, description }) => ({ name, description })),
        fields: skills.flatMap((skill) => skill.settingsPage ?? []),
        servers: await extensions.mcp.rows(),
        problems: [...installed.problems, ...added.problems],
        notes: [...warningsOf(installed.skills), ...added.notes],
      };
    },
    serverTools: ({ name }) => extensions.levelsOf(name),
    async signIn({ name }) {
      const place = await extensions.mcp.signIn(name, (address) =>
        desktop.applications.open(address),
      );
      const where =
        place === 'file'
          ? ' There is no keyring, so the tokens are in a file that only you can read.'
          : '';
      return `Signed in to ${name}.${where}`;
    },
    signOut: ({ name }) => extensions.mcp.signOut(name),
    cancelSignIn({ name }) {
      extensions.mcp.cancelSignIn(name);
    },
  };
}
