import pLimit from 'p-limit';
import { Exit } from '../../../lib/errors.ts';
import { placesOf } from '../../../lib/places.ts';
import { openDesktop } from '../../../platform/desktop.ts';
import { loadDeclarations, openSettings } from '../../../skills/declarations.ts';
import { inspect } from '../../daemon/assemble.ts';
import { RemoteJarvis } from '../../daemon/dbus-client.ts';
import type { DoctorParts } from '../../doctor/check.ts';
import { runChecks } from '../../doctor/checks.ts';
import { bugReport } from '../../doctor/report/report.ts';
import { findingsText } from '../../doctor/results.ts';
import { localMaster } from '../local-master.ts';
import { withStoredKeys } from '../stored-keys.ts';
import { modelInUse } from '../model-in-use.ts';
import { print, printJson, tell, type Format } from '../output.ts';
import { yesOrNoAtTty } from '../terminal-confirm.ts';

/** A check that ran out of time may still hold a connection, which would keep this process from ending. */
const LEAVE_MS = 1000;

export interface DoctorOptions extends Format {
  report?: boolean;
  allowPaid?: boolean;
}

export async function doctor({ json, report, allowPaid }: DoctorOptions): Promise<void> {
  const places = placesOf(process.env);
  using desktop = openDesktop(process.env, places);
  using master = await localMaster('use defaults silently');
  const settings = openSettings(places, await loadDeclarations(places));
  const ask = allowPaid ? () => Promise.resolve(true) : yesOrNoAtTty();
  const oneAtATime = pLimit(1);
  const parts: DoctorParts = {
    places,
    env: await withStoredKeys(),
    desktop,
    master,
    settings,
    modelInUse: () => modelInUse(places, master.models, settings),
    async hotkeyStatus() {
      using remote = await RemoteJarvis.connect().catch(() => undefined);
      return (await remote?.query({ type: 'hotkeys' }).catch(() => undefined)) ?? undefined;
    },
    withExtensions: (use) => inspect(process.env, ({ toolbox }) => use(toolbox.extensions)),
    mayPay: ask && ((question) => oneAtATime(() => ask(question))),
  };
  if (process.stderr.isTTY) tell('Checking. This listens to the microphone for a moment.');
  const findings = await runChecks(parts);
  if (findings.some(({ status }) => status === 'failed')) process.exitCode = Exit.failed;
  if (report) {
    print(await bugReport(findings, parts));
    tell('Keys, your name and your paths were taken out. Read it over before you post it.');
  } else if (json) printJson(findings);
  else print(findingsText(findings));
  setTimeout(() => process.stdout.write('', () => process.exit()), LEAVE_MS).unref();
}
