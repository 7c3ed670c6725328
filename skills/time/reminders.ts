import { z } from 'zod';
import {
  action,
  defineTool,
  holdsUntrusted,
  listCard,
  time,
  type Action,
  type Output,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { COMMON, Duration, isTrusted, Name, pick, secondsIn, type Entries } from './entries.ts';

const NONE = 'No alarm or reminder is set.';

const When = z.object({
  when: z
    .string()
    .max(200)
    .describe(
      'In English, such as "in 20 minutes", "tomorrow at 7:30 am" or "every weekday at 8 pm"',
    ),
  zone: z.string().optional().describe('An IANA time zone, only if the user names one'),
});

export function reminderTools({ timers }: SkillContext, entries: Entries): SkillTool[] {
  const all = (): time.Entry[] => entries.of('alarm', 'reminder');
  const describe = (entry: time.Entry): string =>
    `${time.nameOf(entry)}, ${time.sayDue(entry.due, timers.now())}`;
  const listed = (text: string, shown = all()): Output => {
    const rows = shown.map(({ label, due }) => ({
      name: label || 'Alarm',
      detail: time.sayDue(due, timers.now()),
    }));
    return { text, card: listCard('Alarms and reminders', rows) };
  };
  const set = (
    kind: 'alarm' | 'reminder',
    label: string,
    { when, zone }: z.infer<typeof When>,
    untrusted: boolean,
  ): Action => {
    const due = time.parseWhen({ text: when, kind, zone }, timers.now());
    return action(
      `Set ${kind === 'alarm' ? 'an alarm' : `the reminder "${label}"`}: ${when}`,
      async ({ turn }) => {
        const warning = await entries.add(turn, {
          kind,
          label,
          due,
          untrusted: untrusted && label !== '',
        });
        return listed(`Set for ${time.sayDue(due, timers.now())}.${warning}`);
      },
    );
  };

  return [
    defineTool({
      ...COMMON,
      name: 'set_alarm',
      description: 'Set an alarm, once or repeating. It rings for a minute.',
      input: When.extend({ name: Name.optional() }),
      prepare: (input, history) => set('alarm', input.name ?? '', input, holdsUntrusted(history)),
    }),
    defineTool({
      ...COMMON,
      name: 'set_reminder',
      description: 'Remind the user of something at a time, once or repeating.',
      input: z.object({ text: Name.min(1), ...When.shape }),
      prepare: (input, history) => set('reminder', input.text, input, holdsUntrusted(history)),
    }),
    defineTool({
      ...COMMON,
      name: 'list_reminders',
      inRoutines: 'briefing',
      description: 'List the alarms and reminders.',
      input: z.object({}),
      permission: 'read_only',
      prepare: () =>
        action('List the alarms and reminders', () =>
          all().length > 0
            ? { ...listed(all().map(describe).join('\n')), trusted: isTrusted(...all()) }
            : { text: NONE },
        ),
    }),
    defineTool({
      ...COMMON,
      name: 'cancel_reminder',
      description: 'Cancel an alarm or a reminder.',
      input: z.object({
        name: Name.optional().describe(
          'Words from its name or its time, as list_reminders gives them',
        ),
      }),
      trusted: false,
      prepare({ name }) {
        const entry = pick(all(), name, describe, NONE);
        return action(`Cancel the ${time.nameOf(entry)}`, async ({ turn }) => {
          await entries.set(turn, entry, null);
          return { text: `Cancelled the ${describe(entry)}.`, trusted: isTrusted(entry) };
        });
      },
    }),
    defineTool({
      ...COMMON,
      name: 'snooze',
      description: 'Have whatever rang last ring again, in 10 minutes unless told otherwise.',
      input: z.object({
        duration: Duration.default('10 minutes'),
        id: z.string().optional().describe('Leave this out'),
      }),
      harmless: true,
      prepare({ duration, id }) {
        const [seconds, rung] = [secondsIn(duration), timers.rung(id)];
        if (!rung) throw new Error('Nothing has rung lately.');
        return action(`Snooze the ${rung.kind}`, async ({ turn }) => {
          timers.dismiss(rung.id);
          const { kind, label, untrusted } = rung;
          await entries.add(turn, {
            kind,
            label,
            untrusted,
            due: time.spanOf(seconds, timers.now()),
          });
          return { text: `Snoozed for ${time.sayDuration(seconds)}.` };
        });
      },
    }),
  ];
}
