// Expands recurrence rules on the wall clock. Zones are applied afterwards, since a file may define its own.
import { RRuleTemporal } from 'rrule-temporal';
import { formatTime, parseTime, quoted, Unreadable, type Written } from './wall-time.ts';

/** A rule is given up after this many days, weeks or other steps, or this many possible times. */
const MAX_STEPS = 30_000;
const MAX_STEPS_WITHIN_DAYS = 10_000;
const MAX_CANDIDATES = 40_000;

const inRange = (least: number, most: number) => (value: string) =>
  /^[+-]?\d+$/.test(value) &&
  Number(value) >= least &&
  Number(value) <= most &&
  (least === 0 || Number(value) !== 0);
const matches = (pattern: RegExp) => (value: string) => pattern.test(value);

/** The library passes over a value that is out of range, which would give wrong days with no warning. */
const PARTS: Record<string, (value: string) => boolean> = {
  FREQ: matches(/^(SECOND|MINUTE|HOUR|DAI|WEEK|MONTH|YEAR)LY$/),
  INTERVAL: inRange(1, 100_000),
  BYSECOND: inRange(0, 60),
  BYMINUTE: inRange(0, 59),
  BYHOUR: inRange(0, 23),
  BYDAY: matches(/^([+-]?\d\d?)?(MO|TU|WE|TH|FR|SA|SU)$/),
  BYMONTHDAY: inRange(-31, 31),
  BYYEARDAY: inRange(-366, 366),
  BYWEEKNO: inRange(-53, 53),
  BYMONTH: matches(/^(0?[1-9]|1[0-3])L?$/),
  BYSETPOS: inRange(-366, 366),
  WKST: matches(/^(MO|TU|WE|TH|FR|SA|SU)$/),
  RSCALE: matches(/^[A-Z-]+$/),
  SKIP: matches(/^(OMIT|BACKWARD|FORWARD)$/),
};

export interface Rule {
  /** This holds all of the rule but its end. */
  pattern: Map<string, string>;
  count?: number;
  until?: Written;
}

export function parseRule(text: string): Rule {
  const rule: Rule = { pattern: new Map() };
  for (const part of text
    .toUpperCase()
    .replace(/[\s\\]/g, '')
    .split(';')) {
    const [name = '', value = ''] = part.split('=');
    const values = value.split(',').filter(Boolean);
    if (values.length === 0 || name.startsWith('X-')) continue;
    // Some programs write a count of 0 or -1 for a series with no end.
    if (name === 'COUNT' && /^-?\d+$/.test(value))
      rule.count = Math.max(0, Number(value)) || undefined;
    else if (name === 'UNTIL') rule.until = parseTime(value);
    else if (values.every((one) => PARTS[name]?.(one))) rule.pattern.set(name, values.join());
    else throw new Unreadable(`its rule for repeating has ${quoted(part)}`);
  }
  if (!rule.pattern.has('FREQ')) throw new Unreadable("its rule doesn't say how often it repeats");
  return rule;
}

/** Gives the wall times from `from` to `to` that a rule makes. The caller applies `until`, which may need a zone. */
export function expand(
  { pattern, count }: Rule,
  start: number,
  from: number,
  to: number,
): number[] {
  if (to < from || to < start) return [];
  const parts = [...pattern, ...(count === undefined ? [] : [['COUNT', count]])];
  const isWithinDays = /SECOND|MINUTE|HOUR/.test(pattern.get('FREQ') ?? '');
  try {
    return new RRuleTemporal({
      rruleString: `DTSTART:${formatTime({ wall: start, form: 'utc' })}\nRRULE:${parts.map((part) => part.join('=')).join(';')}`,
      maxIterations: isWithinDays ? MAX_STEPS_WITHIN_DAYS : MAX_STEPS,
      maxCandidateEvaluations: MAX_CANDIDATES,
    })
      .between(new Date(Math.max(from, start)), new Date(to), true)
      .map(({ epochMilliseconds }) => epochMilliseconds);
  } catch (error) {
    const isRunaway = error instanceof Error && /maximum/i.test(error.message);
    const why = isRunaway
      ? 'it repeats too often to be worked out'
      : 'its rule for repeating is invalid';
    throw new Unreadable(why, { cause: error });
  }
}
