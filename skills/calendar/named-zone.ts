// Reads a time zone that a phrase names, as in "9 am EST" or "3 pm London time".
import { fold, time } from '../../src/skills/api.ts';
import { isStamp, namesTimeOfDay, REPEATS } from './event-phrase.ts';

/** People say "EST" all year round, so each name stands for a place and not for an offset. */
const NAMES = Object.entries({
  'America/New_York': 'e[sd]?t|eastern',
  'America/Chicago': 'c[sd]?t|central(?! european)',
  'America/Denver': 'm[sd]?t|mountain',
  'America/Los_Angeles': 'p[sd]?t|pacific|california|san francisco',
  'Europe/London': 'bst|uk|british',
  'Europe/Berlin': 'ces?t|central european',
  'Europe/Athens': 'ees?t',
  'Asia/Kolkata': 'india|indian',
  'Asia/Tokyo': 'jst|japan',
  'Australia/Sydney': 'ae[sd]t',
  UTC: 'utc|gmt',
});
const OFFSET = /\b(?:utc|gmt) ?([+-])(\d\d?)(?::?([0-5]\d))?\b/;
const DAY_MS = 86_400_000;

function findZone(text: string): { zone: string; words: string } | undefined {
  const [offset, sign, hours = '', minutes = '00'] = OFFSET.exec(text) ?? [];
  if (offset && Number(hours) < 15)
    return { zone: `${sign}${hours.padStart(2, '0')}:${minutes}`, words: offset };
  const zones = /time\b|\//.test(text) ? Intl.supportedValuesOf('timeZone') : [];
  const patterns = zones.flatMap((zone) => {
    const city = zone.replace(/.*\//, '').replaceAll('_', ' ').toLowerCase();
    const isNamed = text.includes(`${city} time`) || text.includes(zone.toLowerCase());
    return isNamed ? [[zone, `${zone}|${city}`] as const] : [];
  });
  for (const [zone, names] of [...patterns, ...NAMES]) {
    const [words] =
      new RegExp(
        `(?:\\bin |\\()?\\b(?:${names})(?: standard| daylight| summer)?(?: time)?\\b\\)?`,
        'i',
      ).exec(text) ?? [];
    if (words) return { zone, words };
  }
  return undefined;
}

/** Gives the phrase without its zone, and the present moment in the zone that it is to be read in. */
export function inNamedZone(when: string, now: time.Now): { when: string; now: time.Now } {
  const text = fold(when);
  const found = isStamp(when) ? undefined : findZone(text);
  if (!found) {
    if (/\b(?:[ap]m|\d+) (?:(?:[a-z]+ ){1,3}time|ist)\b/.test(text) && !/^in /.test(text))
      throw new Error(
        `I don't know the time zone in "${when}". Name one such as "Europe/London", or give an ISO time with its offset, such as 2027-01-14T09:00-05:00.`,
      );
    return { when, now };
  }
  const rest = text.replace(found.words, ' ').replace(/\s+/g, ' ').trim();
  if (!namesTimeOfDay(rest)) return { when: rest, now };
  if (REPEATS.test(rest))
    throw new Error("A series keeps to the user's own time zone. Give its time in that zone.");
  const there = { ...now, zone: found.zone };
  if (time.todayOf(there).equals(time.todayOf(now))) return { when: rest, now: there };
  // "Tomorrow" is the user's own, though the date is another one there.
  const noon = time.startOf(time.todayOf(now), now.zone) + DAY_MS / 2;
  const dated = rest.replace(/\b(?:today|tonight|tomorrow)\b/g, (word) => {
    const date = time.sayDate(noon + (word === 'tomorrow' ? DAY_MS : 0), now.zone, 'numeric');
    return word === 'tonight' ? `${date} in the evening` : date;
  });
  return { when: dated, now: there };
}
