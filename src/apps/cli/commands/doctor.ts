import { openDesktop } from '../../../platform/desktop.ts';
import { runChecks } from '../../doctor/checks.ts';
import { loadDeclarations, openSettings } from '../../../skills/declarations.ts';
import { Exit } from '../../../lib/errors.ts';
import { placesOf } from '../../../lib/places.ts';
import { localMaster } from '../local-master.ts';
import { modelInUse } from '../model-in-use.ts';
import { print, printJson, type Format } from '../output.ts';

export async function doctor({ json }: Format): Promise<void> {
  const places = placesOf(process.env);
  using desktop = openDesktop(process.env, places);
  using master = await localMaster('use defaults');
  const settings = openSettings(places, await loadDeclarations(places));
  const findings = await runChecks({
    places,
    desktop,
    master,
    settings,
    modelInUse: () => modelInUse(places, master.models, settings),
  });
  if (findings.some(({ status }) => status === 'failed')) process.exitCode = Exit.failed;
  if (json) printJson(findings);
  else
    for (const { check, status, detail, mend } of findings)
      print(
        `${check.padEnd(10)}${status.padEnd(9)}${detail}${mend ? `\n${' '.repeat(19)}${mend}` : ''}`,
      );
}
