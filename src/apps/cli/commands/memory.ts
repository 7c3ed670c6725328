import { checkText } from '../../../assistant/check-request.ts';
import { Connection } from '../connection.ts';
import { print, printJson, tell, type Format } from '../output.ts';

export async function search(query: string, { json }: Format): Promise<void> {
  checkText(query);
  await using connection = await Connection.open(undefined);
  const found = await connection.query({ type: 'memory', query });
  if (json) printJson(found);
  else if (found.length === 0) tell('Nothing found.');
  else for (const { text, source } of found) print(`${text} (${source})`);
}
