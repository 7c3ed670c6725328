import { z } from 'zod';
import {
  action,
  countOf,
  defineTool,
  eitherOf,
  listCard,
  time,
  type Output,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import type { Zone } from './places.ts';

const TELLING = {
  permission: 'read_only',
  timeoutMs: 5000,
  trusted: true,
  harmless: true,
} as const;

const Question = z.object({
  tell: z.enum(['time', 'date', 'time and date', 'year', 'difference']),
  place: z.string().max(100).optional().describe('A city or a country'),
  zone: z.string().optional().describe('An IANA time zone'),
  when: z.string().max(100).optional().describe('Another day, or a time here, in English'),
});

const answer = (text: string, name: string, detail: string): Output => ({
  text,
  reply: text,
  card: listCard('Clock', [{ name, detail }]),
});

const dueAt = (when: string, now: time.Now): number =>
  now.ms + time.msLeft(time.parseWhen({ text: when, kind: 'reminder' }, now), now);

async function zoneOf(place: string, now: time.Now): Promise<Zone> {
  const { zonesOf } = await import('./places.ts');
  const [first, ...others] = zonesOf(place, now.ms);
  if (!first) throw new Error(`I don't know the time zone of ${place}. Name a large city near it.`);
  if (others.length === 0) return first;
  const cities = eitherOf([first, ...others].map(({ name }) => name));
  throw new Error(`There are several time zones there. Which city, such as ${cities}?`);
}

function tellDay(when: string, now: time.Now): Output {
  const [day, today] = [time.dayOf(when, now), time.todayOf(now)];
  const date = time.sayDate(
    time.startOf(day, now.zone),
    now.zone,
    day.year === today.year ? undefined : 'numeric',
  );
  const start = ['Yesterday was', 'Today is', 'Tomorrow is'][today.until(day).days + 1] ?? "That's";
  return answer(`${start} ${date}.`, date, when);
}

function tellDifference({ name, zone }: Zone, now: time.Now): Output {
  const seconds = time.localOf(now.ms, now.zone).until(time.localOf(now.ms, zone)).total('seconds');
  const gap =
    seconds === 0
      ? 'the same as here'
      : `${time.sayDuration(Math.abs(seconds))} ${seconds > 0 ? 'ahead' : 'behind'}`;
  const clock = time.sayTime(now.ms, zone);
  return answer(`It's ${clock} in ${name}, which is ${gap}.`, name, `${clock}, ${gap}`);
}

async function tell(
  { tell, place, zone, when }: z.infer<typeof Question>,
  now: time.Now,
): Promise<Output> {
  const there = place ? await zoneOf(place, now) : undefined;
  const timeZone = there?.zone ?? zone ?? now.zone;
  if (tell === 'difference')
    return tellDifference(there ?? { name: timeZone, zone: timeZone }, now);
  if (when && tell !== 'time' && timeZone === now.zone) return tellDay(when, now);

  const ms = when ? dueAt(when, now) : now.ms;
  const [clock, date] = [time.sayTime(ms, timeZone), time.sayDate(ms, timeZone)];
  const isOtherDay = there && date !== time.sayDate(ms, now.zone);
  const told = {
    time: isOtherDay ? `${clock} on ${date.replace(/ .*/, '')}` : clock,
    date,
    'time and date': `${clock} on ${date}`,
    year: time.sayDate(ms, timeZone, 'numeric'),
  }[tell];
  const start = when ? `At ${time.sayTime(ms, now.zone)} here, it's` : "It's";
  return answer(
    `${start} ${told}${there ? ` in ${there.name}` : ''}.`.replace(/\.\.$/, '.'),
    there?.name ?? clock,
    there ? `${clock}, ${date}` : date,
  );
}

function tellTimeUntil(when: string, now: time.Now): Output {
  const text = time.standardSpelling(when);
  if (time.takeTimes(text).clocks.length > 0) {
    const ms = dueAt(text, now);
    const left = time.sayDuration(Math.ceil((ms - now.ms) / 60_000) * 60);
    return answer(`It's ${left} until ${time.sayMoment(ms, now)}.`, left, time.sayMoment(ms, now));
  }
  const [day, today] = [time.dayOf(when, now), time.todayOf(now)];
  const { days } = today.until(day);
  const date = time.sayDate(
    time.startOf(day, now.zone),
    now.zone,
    day.year === today.year ? undefined : 'numeric',
  );
  if (days < 0) throw new Error(`${date} has already passed.`);
  if (days === 0) return answer(`That's today, ${date}.`, 'Today', date);
  const left = countOf(days, 'day');
  const weeks = days >= 14 ? ` That's ${time.sayDuration(days * 86_400)}.` : '';
  return answer(`It's ${left} until ${date}.${weeks}`, left, date);
}

export const clockTools = ({ timers }: SkillContext): SkillTool[] => [
  defineTool({
    ...TELLING,
    name: 'clock',
    inRoutines: 'reading',
    capability: 'always',
    description:
      'The time or the date in another place, or the date and weekday of another day. Each request already says what they are here.',
    input: Question,
    prepare: (question) => action(`Tell the ${question.tell}`, () => tell(question, timers.now())),
  }),
  defineTool({
    ...TELLING,
    name: 'time_until',
    description: 'How many days or hours it is until a date, a holiday or a time.',
    input: z.object({ when: z.string().max(100).describe('Such as "14 May" or "Christmas"') }),
    prepare: ({ when }) =>
      action(`Count the time until ${when}`, () => tellTimeUntil(when, timers.now())),
  }),
];
