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
  const page = `# Capabilities

\`npm run matrix\` writes this page from the registry. A call may raise its tool's [level](safety.md). Each skill's page has its rules and limits.

| Tool | Skill | Level | Needs | X11 | Wayland | When locked |
| --- | --- | --- | --- | --- | --- | --- |
${rows.join('\n')}`;
  return format(page, { ...(await resolveConfig(MATRIX)), filepath: MATRIX });
}

if (import.meta.main) writeFileSync(MATRIX, await matrix());
