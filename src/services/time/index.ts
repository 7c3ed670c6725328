export type { Now } from './clock.ts';
export { parseDate } from './dates.ts';
export { following, instantOf, localOf, msLeft, nextAfter, spanOf } from './due.ts';
export { parseDuration, sayDuration } from './durations.ts';
export { findWhen, type FoundWhen } from './find-when.ts';
export type { Entry } from '../../store/timer-entries.ts';
export { withDigits } from './numbers.ts';
export {
  dayOf,
  isAtTimeOf,
  periodOf,
  repeats,
  ringsIn,
  secondsOfDay,
  startOf,
  todayOf,
  type Day,
  type Period,
} from './periods.ts';
export { parseWhen } from './phrases.ts';
export { questionAbout, type TimeQuestion } from './questions.ts';
export { sayRepeat } from './repeats.ts';
export { sayDate } from './say-date.ts';
export { standardSpelling } from './spelling.ts';
export { takeTimes } from './time-of-day.ts';
export { nameOf, sayDay, sayDue, sayMoment, sayTime } from './wording.ts';
