import { listTools } from '../../daemon/assemble.ts';
import { isOffered } from '../../../skills/registry.ts';
import { print, printJson, tell, type Format } from '../output.ts';

export async function tools({ json }: Format): Promise<void> {
  const { registered, tools: added, problems } = await listTools(process.env);
  problems.forEach(tell);
  const all = [...registered.filter(isOffered), ...added];
  const rows = all.map(({ name, description, permission, timeoutMs, inputSchema }) => ({
    name,
    description,
    permission,
    timeoutMs,
    inputSchema,
  }));
  if (json) printJson(rows);
  else {
    for (const { name, permission, description } of rows) {
      print(`${name.padEnd(17)} ${permission.padEnd(14)}${description.replace(/\n.*/s, '')}`);
    }
  }
}
