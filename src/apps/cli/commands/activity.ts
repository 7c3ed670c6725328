import type { ActivityRow } from '../../../protocol/queries.ts';
import { wholeNumber } from '../arguments.ts';
import { Connection } from '../connection.ts';
import { printJson, printTable, tell, type Format } from '../output.ts';

const RESULTS: Record<ActivityRow['status'], string> = {
  ok: 'done',
  error: 'failed',
  denied: 'not allowed',
  unfinished: 'unfinished',
};

const APPROVALS: Partial<Record<ActivityRow['decision'], string>> = {
  confirmed: ', you approved',
  approved_earlier: ', approved earlier',
};

export async function activity({ json, count: given }: Format & { count: string }): Promise<void> {
  const count = wholeNumber(given, 10_000);
  await using connection = await Connection.open(undefined);
  const rows = await connection.query({ type: 'activity', count });
  if (json) printJson(rows);
  else if (rows.length === 0) tell("Jarvis hasn't taken any action yet.");
  else
    printTable(
      ['Time', 'Chosen by', 'Tool', 'Result', 'Action'],
      rows.map(({ at, source, caller, tool, decision, status, summary, reason }) => [
        new Date(at).toLocaleString('sv'),
        `${caller === 'user' ? 'you' : 'the model'} (${source})`,
        tool,
        RESULTS[status] + (APPROVALS[decision] ?? ''),
        `${summary.replaceAll('\n', '\\n')}${reason ? ` (${reason})` : ''}`,
      ]),
    );
}
