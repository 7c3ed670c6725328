// Matches the words that someone calls an event by with its title.
import { allOf, calendar, fold, shareFound, type time } from '../../src/skills/api.ts';

/** People add these to a title that doesn't have them. */
const KINDS = /\b(?:appointment|appt|meeting|event|entry|session|class|booking|reservation)s?\b/gi;
const MAX_TOLD = 5;

type Titled = Pick<calendar.CalendarEvent, 'title' | 'place'>;

const wordsIn = (text: string): string[] => fold(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** Gives the text, and each form of it with two words joined, as "standup" is of "stand-up". */
function spellingsOf(text: string): string[] {
  const words = wordsIn(text);
  const joined = words
    .slice(1)
    .map((word, at) => words.toSpliced(at, 2, `${words[at]}${word}`).join(' '));
  return [text, ...joined];
}

/** A series has one title for many events, so each title is judged once. */
function passing<Event extends Titled>(events: Event[], test: (text: string) => boolean): Event[] {
  const textOf = ({ title, place }: Titled): string => `${title} ${place}`;
  const passed = new Set([...new Set(events.map(textOf))].filter(test));
  return events.filter((event) => passed.has(textOf(event)));
}

/** For a change, a title that lacks a word may have no other: "team meeting" must not move "Team lunch". */
export function eventsCalled<Event extends Titled>(
  words: string,
  events: Event[],
  purpose: 'read' | 'change',
): Event[] {
  const holding = (wanted: string): Event[] =>
    passing(events, (text) => {
      const all = spellingsOf(text).join(' ');
      return (
        text.trim().toLowerCase() === wanted.toLowerCase() ||
        spellingsOf(wanted).some((spelling) => shareFound(spelling, all) === 1)
      );
    });
  const whole = holding(words);
  if (whole.length > 0) return whole;
  const said = spellingsOf(words).join(' ');
  return holding(words.replace(KINDS, ' ')).filter(
    ({ title }) =>
      purpose === 'read' || spellingsOf(title).some((one) => shareFound(one, said) === 1),
  );
}

/** Names the events with a like title, or else those of the days that were asked about. It gives "" if there are none. */
export function sayNearest(
  words: string | undefined,
  events: calendar.CalendarEvent[],
  isOfNamedDays: boolean,
  now: time.Now,
): string {
  const startsOf = (text: string): string[] =>
    wordsIn(text).flatMap((word) => (word.length > 3 ? word.slice(0, 4) : []));
  const [wanted, starts] = [words?.replace(KINDS, ' ') ?? '', startsOf(words ?? '')];
  const alike = passing(
    events,
    (text) => shareFound(wanted, text) > 0 || startsOf(text).some((one) => starts.includes(one)),
  );
  const shown = alike.length > 0 || !isOfNamedDays ? alike : events;
  const each = [...Map.groupBy(shown, ({ title }) => title).values()]
    .flatMap((ones) => ones.slice(0, 1))
    .map((one, at) => (at > MAX_TOLD ? '' : `${one.title} (${calendar.sayTimes(one, now)})`));
  if (each.length === 0) return '';
  const lead = alike.length > 0 ? `The nearest ${each.length > 1 ? 'are' : 'is'}` : 'You do have';
  return `${lead} ${allOf(each)}.`;
}
