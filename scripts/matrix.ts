// Writes docs/capabilities.md from the registry. Usage: npm run matrix
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { listTools } from '../src/apps/daemon/assemble.ts';

export const MATRIX = join(import.meta.dirname, '../docs/capabilities.md');

export async function matrix(): Promise<string> {
  const HOME = mkdtempSync(join(tmpdir(), 'jarvis-matrix-'));
  const { registered } = await listTools({ HOME }).finally(() => {
    rmSync(HOME, { recursive: true });
  });
  const rows = registered.map(
    ({ name, skill, permission, needs = '', wayland = 'Yes', harmless }) => {
      const where = skill === 'harness' ? skill : `[${skill}](../skills/${skill}/SKILL.md)`;
      return `| \`${name}\` | ${where} | \`${permission}\` | ${needs} | Yes | ${wayland} | ${harmless ? 'Yes' : ''} |`;
    },
  );
  const page = `# Tools

When you say "delete my old draft", Jarvis uses the tool \`delete_file\`. Its row below shows that
it is destructive, so Jarvis asks you first, and that it doesn't run while the screen is locked.

This page lists every built-in tool. You never need to name one in a request.

- **Skill** links to the page with the tool's rules and limits. The tools marked "harness" belong to
  no skill, and are part of [the loop that runs tools](../vendor/agent-harness/README.md).
- **Level** is its [permission level](safety.md#when-jarvis-asks), which decides whether Jarvis asks
  you. A riskier call, such as one that overwrites a file, can get a higher level.
- **Needs** names the programs, services or settings that it depends on.
- **X11** and **Wayland** say whether it works in that kind of desktop session.
- **When locked** says whether it works while the screen is locked.

Don't edit this page by hand: \`npm run matrix\` writes it from the tools' own declarations.

| Tool | Skill | Level | Needs | X11 | Wayland | When locked |
| --- | --- | --- | --- | --- | --- | --- |
${rows.join('\n')}`;
  return format(page, { ...(await resolveConfig(MATRIX)), filepath: MATRIX });
}

if (import.meta.main) writeFileSync(MATRIX, await matrix());
