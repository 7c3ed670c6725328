import { redactor } from '../../lib/secrets/keys.ts';
import { logBugs, openLog } from '../../lib/log.ts';
import { placesOf } from '../../lib/places.ts';

/** Opens the log for a command that hit a bug before it had one. */
export function openBugLog(): Disposable {
  return logBugs(openLog(placesOf(process.env).state, redactor(process.env)));
}
