import { explain } from '../../lib/errors.ts';
import { redactor } from '../../lib/secrets/keys.ts';
import type { Finding } from '../../protocol/window/doctor.ts';
import { accountChecks } from './accounts.ts';
import { AUDIO_CHECKS } from './audio.ts';
import type { DoctorParts, NamedCheck, RunOptions } from './check.ts';
import { DESKTOP_CHECKS } from './desktop.ts';
import { checkExtensions } from './extensions.ts';
import { DOWNLOADS, LANGUAGE_MODEL_CHECKS } from './models.ts';
import { MUSIC } from './music.ts';
import { failed, findingOf, ok, warning, type CheckedResult } from './results.ts';
import { runSideBySide } from './runner.ts';
import { SANDBOX_CHECKS } from './sandbox.ts';
import { searchChecks } from './search.ts';
import { serverChecks } from './servers.ts';
import { BUS, SYSTEM_CHECKS } from './system.ts';

const UNTRIED = "The model, search and accounts aren't tried until the settings are valid.";

/** Finds problems and says how to fix them. */
export async function runChecks(parts: DoctorParts, given: RunOptions = {}): Promise<Finding[]> {
  const fault = await parts.settings.load().then(() => undefined, explain);
  // Settings that can't be read may have Local only on, so nothing is sent anywhere until they can.
  const isValid = fault === undefined;
  const settings = isValid
    ? ok('The settings have no mistakes.')
    : failed(fault, 'Correct that line in Settings, under Advanced, or in config.yaml.');
  const untried: NamedCheck = [
    'provider',
    {
      run: () => ({
        ...warning(UNTRIED, 'Correct the settings first.'),
        untried: 'invalid settings',
      }),
    },
  ];
  const checks: NamedCheck[] = [
    ['settings', { run: () => settings }],
    ...Object.entries(AUDIO_CHECKS),
    ['models', DOWNLOADS],
    ...(isValid ? [...Object.entries(LANGUAGE_MODEL_CHECKS), ...serverChecks(parts)] : [untried]),
    ['bus', BUS],
    ...Object.entries({ ...DESKTOP_CHECKS, ...SYSTEM_CHECKS, ...SANDBOX_CHECKS }),
    ...(isValid ? [...searchChecks(parts), ...accountChecks(parts)] : []),
    ['music', MUSIC],
  ];
  const withoutKeys = (result: CheckedResult): CheckedResult => ({
    ...result,
    detail: redactor(parts.env)(result.detail),
  });
  const options: RunOptions = {
    ...given,
    onResult: (result) => given.onResult?.(withoutKeys(result)),
  };
  const results = await Promise.all([
    runSideBySide(checks, parts, options),
    isValid && given.only === undefined ? checkExtensions(parts, options) : [],
  ]);
  return results.flat().map(withoutKeys).map(findingOf);
}
