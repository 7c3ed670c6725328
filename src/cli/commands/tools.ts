import { listTools } from '../../daemon/assemble.ts';
import { print, printJson, type Format } from '../output.ts';

export async function tools({ json }: Format): Promise<void> {
  const all = await listTools(process.env);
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
      print(`${name.padEnd(16)}${permission.padEnd(14)}${description}`);
    }
  }
}
