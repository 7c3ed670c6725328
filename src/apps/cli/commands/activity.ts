import { wholeNumber } from '../arguments.ts';
import { Connection } from '../connection.ts';
import { print, printJson, tell, type Format } from '../output.ts';

export async function activity({ json, count: given }: Format & { count: string }): Promise<void> {
  const count = wholeNumber(given, 10_000);
  await using connection = await Connection.open(undefined);
  const rows = await connection.query({ type: 'activity', count });
  if (json) printJson(rows);
  else if (rows.length === 0) tell('No call has been made yet.');
  else {
    for (const { at, source, caller, tool, decision, status, summary, reason } of rows) {
      const columns = [
        new Date(at).toLocaleString('sv'),
        `${source}/${caller}`.padEnd(11),
        tool.padEnd(15),
        decision.padEnd(16),
        status.padEnd(6),
      ];
      print(
        `${columns.join('  ')}  ${summary.replaceAll('\n', '\\n')}${reason ? ` (${reason})` : ''}`,
      );
    }
  }
}
