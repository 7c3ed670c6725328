import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { doctorMethods, FindingRow, Repair } from '../../../protocol/window/doctor.ts';
import type { DoctorParts } from '../../doctor/check.ts';
import { runChecks } from '../../doctor/checks.ts';
import { rowOf } from '../../doctor/finding-rows.ts';
import { missingModelsOf } from '../../doctor/models.ts';
import { bugReport } from '../../doctor/report/report.ts';
import type { Jarvis } from '../assemble.ts';

/** Serves the Troubleshooting page. */
export function doctorHandlers({
  assistant,
  choice,
  desktop,
  env,
  hotkeys,
  master,
  places,
  settings,
  toolbox,
}: Pick<
  Jarvis,
  | 'assistant'
  | 'choice'
  | 'desktop'
  | 'env'
  | 'hotkeys'
  | 'master'
  | 'places'
  | 'settings'
  | 'toolbox'
>): WindowHandlers<keyof typeof doctorMethods> {
  const parts: DoctorParts = {
    places,
    settings,
    env,
    desktop,
    master,
    modelInUse: async () => ({
      name: choice.current,
      missing: await missingModelsOf(choice.removal, places, settings.current),
    }),
    hotkeyStatus: () => Promise.resolve(hotkeys.status),
    // The running Jarvis keeps its servers, as it does after a turn.
    withExtensions: (use) => use(toolbox.extensions),
    mayPay: undefined,
    isMuted: () => assistant.muted,
  };
  const repairs: Record<Repair, () => unknown> = {
    async download() {
      await master.fetchHelpers();
      for (const name of new Set([master.models.configured, choice.current]))
        await master.fetchLanguageModel(name);
    },
    unmute: () => desktop.programs.output('pactl', 'set-source-mute', '@DEFAULT_SOURCE@', '0'),
    launcher: () => desktop.integration.ensureLauncher(),
    'ask for keys': hotkeys.askAgain.bind(hotkeys),
    'bind in GNOME': () => desktop.integration.bindInGnome(settings.current),
  };
  return {
    async runChecks(_, { signal, onProgress }) {
      await runChecks(parts, {
        signal,
        leavesSlowChecks: true,
        onResult(result) {
          onProgress(rowOf(result));
        },
      });
    },
    async tryCheck({ name }, { signal }) {
      const rows: FindingRow[] = [];
      await runChecks(
        { ...parts, mayPay: () => Promise.resolve(true) },
        { signal, only: name, onResult: (result) => void rows.push(rowOf(result)) },
      );
      return rows;
    },
    async repair({ repair }) {
      await repairs[repair]();
    },
    async copyReport({ findings }) {
      await desktop.clipboard.write(await bugReport(findings, parts));
    },
  };
}
