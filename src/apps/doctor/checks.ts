import { explain } from '../../lib/errors.ts';
import { redactor } from '../../lib/secrets/keys.ts';
import { accountChecks } from './accounts.ts';
import { AUDIO_CHECKS } from './audio.ts';
import type { DoctorParts, NamedCheck } from './check.ts';
import { DESKTOP_CHECKS } from './desktop.ts';
import { checkExtensions } from './extensions.ts';
import { DOWNLOADS, LANGUAGE_MODEL_CHECKS } from './models.ts';
import { MUSIC } from './music.ts';
import { failed, ok, warning, type Finding } from './results.ts';
import { runSideBySide } from './runner.ts';
import { SANDBOX_CHECKS } from './sandbox.ts';
import { searchChecks } from './search.ts';
import { serverChecks } from './servers.ts';
import { BUS, SYSTEM_CHECKS } from './system.ts';

const UNTRIED = "The model, search and accounts aren't tried until the settings are valid.";

/** Finds problems and says how to fix them. */
export async function runChecks(parts: DoctorParts): Promise<Finding[]> {
  const fault = await parts.settings.load().then(() => undefined, explain);
  // Settings that can't be read may have Local only on, so nothing is sent anywhere until they can.
  const isValid = fault === undefined;
  const settings = isValid ? ok('They are valid.') : failed(fault, 'Correct that line.');
  const untried: NamedCheck = ['provider', { run: () => warning(UNTRIED, 'Correct them first.') }];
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
  const findings = await Promise.all([
    runSideBySide(checks, parts),
    isValid ? checkExtensions(parts) : [],
  ]);
  const redact = redactor(parts.env);
  return findings.flat().map((finding) => ({ ...finding, detail: redact(finding.detail) }));
}
