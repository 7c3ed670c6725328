import { placesOf } from '../../../lib/places.ts';
import { callByRole, loadDeclarations, rolesOf } from '../../../skills/declarations.ts';
import { Connection } from '../connection.ts';
import { interruption } from '../interrupt.ts';
import { print, printJson, tell, type Format } from '../output.ts';
import { Reporter } from '../report.ts';
import { confirmAtTty } from '../terminal-confirm.ts';

export interface UndoOptions extends Format {
  routine?: string;
}

export async function undo({ json, routine }: UndoOptions): Promise<void> {
  const reporter = new Reporter();
  const roles = rolesOf(await loadDeclarations(placesOf(process.env)));
  await using connection = await Connection.open(confirmAtTty());
  await connection.take(
    { text: 'Undo', call: callByRole(roles, 'undoes', { routine }) },
    reporter.add.bind(reporter),
    interruption(),
  );
  reporter.mark('totalMs');
  const { report } = reporter;
  if (report.error !== undefined) tell(`jarvis: ${report.error}`);
  if (json) printJson(report);
  else if (report.outcome === 'done') print(report.reply);
  process.exitCode = reporter.exitCode;
}
