import type { Extensions } from '../../../skills/extensions/extensions.ts';
import { readSkills, warningsOf } from '../../../services/workspace/skill-files.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import { isOffered, type Registered } from '../../../skills/registry.ts';
import type { Approvals } from '../../../store/approvals.ts';
import type { Places } from '../../../lib/places.ts';
import { msLeft } from '../../../services/time/due.ts';
import { sayDuration } from '../../../services/time/durations.ts';
import type { Timers } from '../../../services/time/timers.ts';
import { nameOf, sayDue } from '../../../services/time/wording.ts';

export interface AbilityParts {
  places: Places;
  registered: Registered[];
  extensions: Extensions;
  approvals: Approvals;
  timers: Timers;
  openInBrowser: (address: string) => Promise<void>;
}

/** Serves the Skills and Timers pages. */
export function abilitiesHandlers({
  places,
  registered,
  extensions,
  approvals,
  timers,
  openInBrowser,
}: AbilityParts): WindowHandlers<
  | 'skills'
  | 'serverTools'
  | 'signIn'
  | 'signOut'
  | 'cancelSignIn'
  | 'revoke'
  | 'timers'
  | 'cancelTimer'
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
        servers: await extensions.mcp.rows(),
        approvals: approvals.inForce(),
        problems: [...installed.problems, ...added.problems],
        notes: [...warningsOf(installed.skills), ...added.notes],
      };
    },
    serverTools: ({ name }) => extensions.levelsOf(name),
    async signIn({ name }) {
      const place = await extensions.mcp.signIn(name, openInBrowser);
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
    revoke: ({ id }) => void approvals.revoke(id),
    timers() {
      const now = timers.now();
      return timers.list().map((entry) => {
        const left = sayDuration(Math.max(1, Math.round(msLeft(entry.due, now) / 1000)));
        return {
          id: entry.id,
          name: nameOf(entry),
          due:
            entry.kind === 'timer'
              ? `${left} left${entry.due.type === 'paused' ? ', paused' : ''}`
              : sayDue(entry.due, now),
        };
      });
    },
    cancelTimer({ id }) {
      timers.set(id, null);
    },
  };
}
