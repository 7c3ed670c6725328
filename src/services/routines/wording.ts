// Describes a routine to someone who knows neither cron nor the names of the profiles.
import cronstrue from 'cronstrue';
import { attempt } from '../../lib/errors.ts';
import { sayMonthDay, WEEKDAYS, type Timetable } from '../../protocol/timetable.ts';
import { canBrief, canEdit, type Profile } from './profiles.ts';
import { timetableOf } from './timetable.ts';

const STYLE = { use24HourTimeFormat: true, trimHoursLeadingZero: true, verbose: true };
const listOf = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

/** Gives words such as "Weekdays at 7:00". Pass the time zone only if it isn't the user's. */
export function sayCron(cron: string, zone?: string): string {
  const timetable = timetableOf(cron);
  const words = timetable ? sayTimetable(timetable) : sayHandWritten(cron);
  return zone ? `${words}, ${zone.replace(/.*\//, '').replaceAll('_', ' ')} time` : words;
}

function sayTimetable({ repeat, time, weekdays, monthDay, hours }: Timetable): string {
  if (repeat === 'hours') return hours === 1 ? 'Every hour' : `Every ${hours} hours`;
  const days = {
    daily: 'Every day',
    weekdays: 'Weekdays',
    weekends: 'Weekends',
    days: `Every ${listOf(WEEKDAYS.filter((_, at) => weekdays.includes(at + 1)))}`,
    monthly: `Monthly on the ${sayMonthDay(monthDay)}`,
  };
  return `${days[repeat]} at ${time.replace(/^0/, '')}`;
}

function sayHandWritten(cron: string): string {
  const words = attempt(() => cronstrue.toString(cron, STYLE)) ?? `At the times of "${cron}"`;
  const plain = words
    .replace(
      /Monday through Friday|only on Monday, Tuesday, Wednesday, Thursday, and Friday/,
      'weekdays',
    )
    .replace(/only on (Sunday and Saturday|Saturday and Sunday)$/, 'weekends')
    .replace(', every hour, every day', '')
    .replace(/^At ([^,]+), (weekdays|weekends|every day|only on .+day)$/, '$2 at $1')
    .replace(/^only on/, 'every');
  return plain.charAt(0).toUpperCase() + plain.slice(1);
}

/**
 * Gives a sentence on what a routine can reach, and one on what it can't do. The folders are as the
 * user should see them, and a routine of the workspace has no project.
 */
export function sayReach(
  profile: Profile,
  project: string | undefined,
  reads: string[],
): [string, string] {
  const folder = project ?? "Jarvis's own folder";
  const data = [
    ...(canBrief(profile)
      ? ['your calendar', 'lists', 'reminders', 'memory', 'mail', 'the weather', 'the web']
      : []),
    ...(profile.mail ? ['your unread mail'] : []),
  ];
  const folders = canEdit(profile) ? reads : [folder, ...reads];
  const readable = listOf([
    ...data,
    ...(folders.length > 0 ? [`the files in ${listOf(folders)}`] : []),
  ]);
  if (!canEdit(profile))
    return [`It can read ${readable}.`, "It can't change or send anything, or run commands."];
  return [
    `It can read and change the files in ${folder} without asking, and commit its changes if that folder uses Git.${readable && ` It can also read ${readable}.`}`,
    "It can't run commands, delete files, send anything or use the internet.",
  ];
}
