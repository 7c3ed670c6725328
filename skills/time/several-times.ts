// Turns "6 and 6:30" into two entries, so that each can be counted, moved and cancelled by itself.
import { time } from '../../src/skills/api.ts';

type Due = time.Entry['due'];

/** A phrase with several times is read as a series that ends after one round. Any other due comes back as it is. */
export function separately(due: Due, now: time.Now): Due[] {
  if (due.type !== 'wall' || !due.repeat?.last) return [due];
  const most = due.repeat.times?.length ?? 2;
  const each: Due[] = [];
  let next: Due | undefined = due;
  while (next?.type === 'wall' && each.length < most) {
    each.push({ ...next, repeat: undefined, from: undefined });
    next = time.following(next, { ...now, ms: now.ms + time.msLeft(next, now) });
  }
  return next ? [due] : each;
}

/** Names a day only once, as in "tomorrow at 6:00 AM and 6:30 AM". */
export function sayDues(dues: Due[], now: time.Now): string {
  const each = dues.map((due) => time.sayDue(due, now));
  const short = each.map((words, at) => {
    const [day, clock = words] = words.split(' at ');
    return each[at - 1]?.startsWith(`${day} at `) ? clock : words;
  });
  return new Intl.ListFormat('en-GB').format(short);
}
