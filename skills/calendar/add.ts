import {
  action,
  calendar,
  defineTool,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { settingsOf } from '../../src/skills/declaration-api.ts';
import { sayClashes } from './clashes.ts';
import declaration from './declaration.ts';
import { newTimes } from './event-times.ts';
import { Duration, inputOf, Location, Notes, Phrase, Place, TIMEOUT_MS, Title } from './inputs.ts';
import { agendaCard } from './replies.ts';

export const addEvent = ({ calendars, events, settings, timers }: SkillContext): SkillTool =>
  defineTool({
    name: 'add_event',
    description: "Add an event to the user's calendar. It invites nobody.",
    input: inputOf({
      title: Title,
      when: Phrase.min(1).describe(
        'In words, such as "Friday at 1 pm", "tomorrow from 2 to 4 pm" or "every Monday at 9 am". A day alone is all day. It may name a zone, as in "9 am New York time"',
      ),
      duration: Duration.optional(),
      place: Place.optional(),
      location: Location.optional(),
      notes: Notes.optional(),
      calendar: Phrase.optional().describe("A calendar's name, only if the user gave one"),
    }),
    permission: 'writes_local',
    timeoutMs: TIMEOUT_MS,
    prepare({ title, when, duration, location = '', place = location, notes, calendar: name }) {
      const now = timers.now();
      const usualMs = settingsOf(declaration, settings).events.minutes * 60_000;
      const { saidRepeat, ...times } = newTimes(title, when, duration, usualMs, now);
      const said = `${saidRepeat ? `${saidRepeat}, starting ` : ''}${calendar.sayTimes(times, now)}`;
      return action(`Add "${title}" to the calendar, ${said}`, async ({ turn, signal }) => {
        const found = await calendars.find(signal);
        const target = calendars.forAdding(found, name || undefined);
        const event = { ...times, title, place, notes };
        const uid = await events.add(target, event, {
          turn,
          signal,
          now,
          undone: `Took "${title}" out of the calendar.`,
        });
        const { start, end, allDay, repeat } = times;
        const clashes = await sayClashes(
          calendars,
          { uid, start, end, allDay, isSeries: repeat !== undefined },
          now,
          signal,
        );
        const isOneOfSeveral = found.calendars.some(({ name: other }) => other !== target.name);
        return {
          text: `Added "${title}"${isOneOfSeveral ? ` to the calendar ${target.name}` : ''}, ${said}.${clashes}`,
          card: agendaCard('Added to the calendar', [event], start, now),
          // Others may have written the titles of events, and the names of a server's calendars.
          trusted: clashes === '' && !(isOneOfSeveral && target.kind === 'server'),
          origin: 'document',
        };
      });
    },
  });
