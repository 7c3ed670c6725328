import { time } from '../../src/skills/api.ts';
import { oneDayError, refuseSeveralTimes } from './choosing.ts';

type Due = time.Entry['due'];
type Local = ReturnType<typeof time.localOf>;

/** Works out when a moved entry is due. What the words leave out stays as it was: the day, the time, or how it repeats. */
export function movedDue(entry: time.Entry, to: string, now: time.Now): Due {
  const { due } = entry;
  const kind = entry.kind === 'alarm' ? 'alarm' : 'reminder';
  const { zone } = now;
  refuseSeveralTimes(entry);
  const oldMs = now.ms + time.msLeft(due, now);
  const old = time.localOf(oldMs, zone);
  const parse = (text: string): Due => time.parseWhen({ text, kind }, now);

  const at = (local: Local): Due => {
    const clock = time.sayTime(Date.parse(`${local.toString()}Z`), 'UTC');
    if (!time.repeats(entry)) {
      if (time.instantOf(local, zone) <= now.ms)
        throw new Error(`${clock} on that day has already passed.`);
      return parse(`${local.toPlainDate().toString()} at ${clock}`);
    }
    const daily = parse(`every day at ${clock}`);
    if (
      due.type !== 'wall' ||
      !due.repeat ||
      daily.type !== 'wall' ||
      !local.toPlainDate().equals(old)
    )
      throw oneDayError(entry, now);
    const start = local.toString();
    const last = due.repeat.last?.replace(/T.*/, `T${local.toPlainTime().toString()}`);
    const repeat = { ...due.repeat, last };
    const next = time.nextAfter({ ...daily, from: due.from && start, local: start }, repeat, now);
    if (last && next.local > last) throw new Error(`${clock} on its last day has already passed.`);
    return next;
  };

  const text = time.standardSpelling(to);
  const [, length = '', direction] = /^(.+) (earlier|later)$/.exec(to) ?? [];
  const shift = time.parseDuration(length);
  if (shift) return at(old.add({ seconds: direction === 'later' ? shift : -shift }));
  if (/^in .*\b(sec|min|hour)|\b(every|weekdays|weekends)\b/.test(text)) {
    if (time.repeats(entry) && text.startsWith('in ')) throw oneDayError(entry, now);
    const hasTime = /\d|morning|afternoon|evening|night|hour|minute/.test(text);
    return parse(hasTime ? text : `${text} at ${time.sayTime(oldMs, zone)}`);
  }

  const { clocks, usual, rest } = time.takeTimes(text);
  const dayWords = rest.replace(/\b(at|on|for)\b/g, '').trim();
  if (dayWords && time.repeats(entry)) throw oneDayError(entry, now);
  const before = time.secondsOfDay(oldMs, zone);
  // "Move my 7 am alarm to 7:30" means the 7:30 that is nearer to the old time.
  const [seconds = before] = (clocks[0]?.readings ?? usual).toSorted(
    (a, b) => Math.abs(a - before) - Math.abs(b - before),
  );
  const day = dayWords ? time.dayOf(dayWords, now) : old.toPlainDate();
  const isNextDate = clocks[0]?.afterMidnight && (dayWords !== '' || old.hour >= 12);
  return at(day.toPlainDateTime().add({ seconds, days: isNextDate ? 1 : 0 }));
}
