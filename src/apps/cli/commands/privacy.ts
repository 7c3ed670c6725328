import { REACH_WORDS } from '../../../protocol/residency.ts';
import { Connection } from '../connection.ts';
import { print, printJson, type Format } from '../output.ts';

export async function privacy({ json }: Format): Promise<void> {
  await using connection = await Connection.open(undefined);
  const { floor, rows } = await connection.query({ type: 'privacy' });
  if (json) {
    printJson({ floor, rows });
    return;
  }
  for (const { what, name, reach, host, refused } of rows)
    print(
      `${what.padEnd(15)} ${name.padEnd(19)} ${REACH_WORDS[reach]}${host ? ` (${host})` : ''}${refused ? ', so it is refused' : ''}`,
    );
  print(`The floor is "${floor}".`);
}
