import { redactor } from '../system/keys.ts';
import { logBugs, openLog } from '../system/log.ts';
import { placesOf } from '../system/places.ts';

/** For a command that has opened no log of its own. */
export function openBugLog(): Disposable {
  return logBugs(openLog(placesOf(process.env).state, redactor(process.env)));
}
