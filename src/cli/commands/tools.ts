import { assembleTools } from '../../daemon/assemble.ts';
import { openDatabase } from '../../store/database.ts';
import { placesOf } from '../../system/places.ts';
import { print, printJson, type Format } from '../output.ts';

export async function tools({ json }: Format): Promise<void> {
  // No tool is run, so the user's database is left to whoever has it open.
  const all = await assembleTools(placesOf(process.env), process.env, openDatabase(':memory:'));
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
