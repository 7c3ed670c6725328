import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Desktop } from '../../platform/desktop.ts';
import { isWayland } from '../../platform/detect.ts';
import { Portal } from '../../platform/dbus/portal.ts';
import { missingForNetwork } from '../../computer-use/private-desktop/private-network.ts';
import type { Master } from '../../master/master.ts';
import type { SettingsFile } from '../../settings/settings-file.ts';
import { explain, Problem } from '../../lib/errors.ts';
import type { Places } from '../../lib/places.ts';

export interface Finding {
  check: string;
  /** A warning is for what Jarvis can do without. */
  status: 'ok' | 'warning' | 'failed';
  detail: string;
  /** Says how to fix the problem. `jarvis doctor --json` prints it under this name. */
  mend?: string;
}

export interface DoctorParts {
  places: Places;
  settings: SettingsFile;
  desktop: Desktop;
  master: Master;
  /** Gives the model that would answer, and a sentence for each that was chosen but isn't in the settings. */
  modelInUse: () => Promise<{ name: string; missing: string[] }>;
}

type Result = Omit<Finding, 'check'>;

const ok = (detail: string): Result => ({ status: 'ok', detail });
const warning = (detail: string, fix: string): Result => ({ status: 'warning', detail, mend: fix });
const failed = (detail: string, fix: string): Result => ({ status: 'failed', detail, mend: fix });
const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );

const PORTAL_USES = {
  RemoteDesktop: 'dictation and computer use',
  Screenshot: 'a look at the screen',
  GlobalShortcuts: 'the hotkey',
};
const SETUID = 0o4000;

interface Check {
  run: (parts: DoctorParts) => Result | Promise<Result>;
  /** The user is told this when `run` throws. */
  fix?: string;
}

/** No check downloads or changes anything. */
const CHECKS: Record<string, Check> = {
  settings: {
    run: ({ settings }) => settings.load().then(() => ok('They are valid.')),
    fix: 'Correct that line.',
  },
  audio: {
    run: async ({ desktop: { programs } }) => {
      const info = await programs.output('pactl', 'info');
      const [speaker = '', microphone = ''] = ['Sink', 'Source'].map(
        (kind) => new RegExp(`^Default ${kind}: (.*)`, 'm').exec(info)?.[1],
      );
      if (/^(auto_null|@.*|)$/.test(speaker))
        return failed('There is no speaker.', 'Plug one in, or choose one in the sound settings.');
      if (/\.monitor$|^(@.*|)$/.test(microphone))
        return failed(
          'There is no microphone.',
          'Plug one in, or choose one in the sound settings.',
        );
      const muted = (await programs.output('pactl', 'get-source-mute', microphone)).includes('yes');
      return muted
        ? failed(`${microphone} is muted.`, 'Unmute it in the sound settings.')
        : ok(`Hears ${microphone}, and speaks to ${speaker}.`);
    },
    fix: 'Start PipeWire or PulseAudio, and install pulseaudio-utils.',
  },
  models: {
    run: ({ master }) => {
      const missing = master.missingModels();
      return missing.length === 0
        ? ok('All that the settings call for are here.')
        : failed(`Not downloaded: ${missing.join(', ')}.`, 'Run "jarvis models pull".');
    },
    fix: 'Run "jarvis models verify".',
  },
  provider: {
    run: async ({ master: { models }, modelInUse, settings }) => {
      // With broken settings, every named model would seem to have been removed.
      const valid = await succeeds(settings.load());
      const { name, missing } = valid
        ? await modelInUse()
        : { name: models.configured, missing: [] };
      const embedded = models.localModel(name) !== undefined;
      if (!embedded)
        await models.check(name).catch((error: unknown) => {
          throw new Problem([...missing, explain(error)].join(' '));
        });
      const detail = embedded ? `${name} runs on this machine.` : `${name} answers.`;
      return missing.length === 0
        ? ok(detail)
        : warning(
            [...missing, detail].join(' '),
            'Put the missing model under "models" in config.yaml, or choose another.',
          );
    },
    fix: 'Check its key and address with "jarvis open settings".',
  },
  bus: {
    run: ({ desktop }) => desktop.session.open().then(() => ok('The session bus answers.')),
    fix: 'Run Jarvis in a desktop session, or under dbus-run-session.',
  },
  tray: {
    run: async ({ desktop }) =>
      (await desktop.session.names()).includes('org.kde.StatusNotifierWatcher')
        ? ok('A panel shows tray icons.')
        : warning(
            'No panel offers StatusNotifier, so the icon may not show.',
            'On GNOME, install the AppIndicator extension. Without a tray, use "jarvis open".',
          ),
  },
  portals: {
    run: async ({ desktop: { session, detected } }) => {
      if (!isWayland(detected)) return ok('They are needed only on Wayland.');
      const missing: string[] = [];
      for (const [name, use] of Object.entries(PORTAL_USES))
        if (!(await succeeds(new Portal(session, name).service.get('version'))))
          missing.push(`${name} (for ${use})`);
      const fix =
        'Install your desktop\'s xdg-desktop-portal package. Without one, bind a key to "jarvis listen --toggle", and on wlroots install wtype and grim.';
      return missing.length === 0
        ? ok('All are there.')
        : warning(`Missing: ${missing.join(', ')}.`, fix);
    },
  },
  lock: {
    run: async ({ desktop }) => {
      const state = await desktop.lock.state();
      return state === 'unknown'
        ? warning(
            "I can't tell whether the screen is locked, so computer use is off.",
            "Run your desktop's own screen saver, or use i3, Openbox or sway.",
          )
        : ok(`The screen is ${state}.`);
    },
  },
  sandbox: {
    run: async ({ desktop: { programs }, places }) => {
      if (!programs.find('bwrap'))
        return warning(
          'bubblewrap is missing, so every command asks.',
          'Install the package bubblewrap.',
        );
      if (
        await succeeds(programs.output('bwrap', '--unshare-all', '--ro-bind', '/', '/', 'true'))
      ) {
        const missing = missingForNetwork(programs).join(', ');
        return missing
          ? warning(
              "bubblewrap starts, but a private desktop can't have a network.",
              `Install these packages: ${missing}.`,
            )
          : ok('bubblewrap starts.');
      }
      const helper = [
        join(dirname(process.execPath), 'chrome-sandbox'),
        join(places.app, '.runtime/electron/chrome-sandbox'),
      ].find(existsSync);
      const windows =
        helper && !(statSync(helper).mode & SETUID)
          ? ` For the windows: sudo chown root: ${helper} && sudo chmod 4755 ${helper}`
          : '';
      return warning(
        'This system refuses user namespaces, so every command asks.',
        `Allow them for bwrap, with an AppArmor profile on Ubuntu.${windows}`,
      );
    },
  },
};

/** Finds problems and says how to fix them. */
export async function runChecks(parts: DoctorParts): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [check, { run, fix = '' }] of Object.entries(CHECKS))
    findings.push({
      check,
      ...(await Promise.try(run, parts).catch((error: unknown) => failed(explain(error), fix))),
    });
  return findings;
}
