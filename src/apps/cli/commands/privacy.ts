import { REACH_WORDS } from '../../../protocol/residency.ts';
import { Connection } from '../connection.ts';
import { print, printJson, printTable, type Format } from '../output.ts';

const LIMITS: Record<string, string> = {
  internet: 'Jarvis may send data to the internet.',
  network: 'Jarvis may send data only within your local network.',
  machine: 'Local only is on, so Jarvis sends no data off this computer.',
};

export async function privacy({ json }: Format): Promise<void> {
  await using connection = await Connection.open(undefined);
  const { floor, rows } = await connection.query({ type: 'privacy' });
  if (json) {
    printJson({ floor, rows });
    return;
  }
  printTable(
    ['Data', 'Handled by', 'Where it goes'],
    rows.map(({ what, name, reach, host, refused }) => [
      what,
      name,
      `${REACH_WORDS[reach]}${host ? ` (${host})` : ''}${refused ? ', so it is blocked' : ''}`,
    ]),
  );
  print(`\n${LIMITS[floor] ?? floor} You can change that in Settings, under Privacy.`);
}
