export type { Now } from './clock.ts';
export { msLeft, spanOf } from './due.ts';
export { parseDuration, sayDuration } from './durations.ts';
export { findWhen, type FoundWhen } from './find-when.ts';
export type { Entry } from '../../store/timer-entries.ts';
export { withDigits } from './numbers.ts';
export { parseWhen } from './phrases.ts';
export { questionAbout, type TimeQuestion } from './questions.ts';
export { nameOf, sayDay, sayDue, sayMoment, sayTime } from './wording.ts';
