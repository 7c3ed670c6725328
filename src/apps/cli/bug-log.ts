import { redactor } from '../../lib/secrets/keys.ts';
import { logBugs, openLog } from '../../lib/log.ts';
import { placesOf } from '../../lib/places.ts';

/** For a command that has opened no log of its own. */
export function openBugLog(): Disposable {
  return logBugs(openLog(placesOf(process.env).state, redactor(process.env)));
}
