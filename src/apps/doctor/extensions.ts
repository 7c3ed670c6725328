import { explain } from '../../lib/errors.ts';
import { countOf } from '../../lib/text/saying.ts';
import { readMcpConfigs } from '../../settings/mcp-config.ts';
import { residenceOfServer } from '../../skills/mcp/destinations.ts';
import type { Check, DoctorParts, NamedCheck, RunOptions } from './check.ts';
import { failed, ok, warning, type CheckedResult, type Result } from './results.ts';
import { REPORT_IT, runSideBySide } from './runner.ts';

/** A server has 30 seconds to start, and its own message at that limit names it. */
const SECONDS = 35;

/** Starts each MCP server and lists its tools, but calls none. It also reports the entries that were skipped. */
export function checkExtensions(parts: DoctorParts, options: RunOptions): Promise<CheckedResult[]> {
  const { places, env } = parts;
  const aboutEntry = (result: Result): NamedCheck => ['extensions', { run: () => result }];
  return parts
    .withExtensions(async (extensions) => {
      const [{ servers }, { problems }] = await Promise.all([
        readMcpConfigs(places.mcp, env),
        extensions.declared(),
      ]);
      const connections = [...servers].map(([name, config]): NamedCheck => {
        const check: Check = {
          seconds: SECONDS,
          admit: (floor) =>
            floor.admit(`the MCP server ${name}`, () => residenceOfServer(config, env, floor)),
          run: async () => {
            const { tools, problems: skipped } = await extensions.levelsOf(name);
            if (skipped.length > 0)
              return warning(skipped.join(' '), 'Tell whoever made the server.');
            return ok(`${name} connects, and has ${countOf(tools.length, 'tool')}.`);
          },
          fix: `Check "${name}" in Settings, under MCP servers, or in ${places.mcp}.`,
        };
        return ['mcp', check];
      });
      const skipped = problems.map((problem) =>
        aboutEntry(warning(problem, 'Correct that entry, or remove it.')),
      );
      return runSideBySide([...connections, ...skipped], parts, options);
    })
    .catch((error: unknown) =>
      runSideBySide([aboutEntry(failed(explain(error), REPORT_IT))], parts, options),
    );
}
