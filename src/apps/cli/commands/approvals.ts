import { wholeNumber } from '../arguments.ts';
import { Connection } from '../connection.ts';
import { print, printJson, tell, type Format } from '../output.ts';

export async function list({ json }: Format): Promise<void> {
  await using connection = await Connection.open(undefined);
  const approvals = await connection.query({ type: 'approvals' });
  if (json) printJson(approvals);
  else if (approvals.length === 0) tell('You have no lasting approvals.');
  else {
    for (const { id, summary, until } of approvals) {
      const end =
        until === null
          ? 'revoked'
          : new Date(until).toLocaleTimeString('sv', { timeStyle: 'short' });
      print(
        `${String(id).padEnd(4)} until ${end.padEnd(8)} ${summary.replaceAll('\n', '\n      ')}`,
      );
    }
  }
}

export async function revoke(given: string[]): Promise<void> {
  const ids = given.map((id) => wholeNumber(id));
  await using connection = await Connection.open(undefined);
  for (const id of ids) await connection.query({ type: 'revoke', id });
}
