import { z } from 'zod';
import {
  action,
  allOf,
  countOf,
  defineTool,
  holdsUntrusted,
  listCard,
  time,
  type Action,
  type Output,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import {
  choose,
  describe,
  nearMisses,
  refusePartOfSeries,
  sayNone,
  Which,
  type Chosen,
} from './choosing.ts';
import {
  COMMON,
  Duration,
  isTrusted,
  Name,
  onlyOne,
  sayKinds,
  secondsIn,
  type Entries,
} from './entries.ts';
import { movedDue } from './moving.ts';
import { sayDues, separately } from './several-times.ts';

const NONE = 'No alarm or reminder is set.';
const QUICK = { ...COMMON, runsBeside: true };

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
  const described = (entry: time.Entry): string => describe(entry, timers.now());
  const sayDue = (due: time.Entry['due']): string => time.sayDue(due, timers.now());
  const spoken = (entry: time.Entry): string => `${time.nameOf(entry)} for ${sayDue(entry.due)}`;
  const listed = (text: string, reply: string, shown = all()): Output => {
    const rows = shown.map(({ label, due }) => ({ name: label || 'Alarm', detail: sayDue(due) }));
    return {
      text,
      reply,
      card: rows.length > 0 ? listCard('Alarms and reminders', rows) : undefined,
    };
  };
  /** Asks or fails unless the description fits exactly one entry, or with `all` at least one. */
  const find = (
    input: Which & { all?: boolean; to?: string },
    { takesAll = false } = {},
  ): [time.Entry, ...time.Entry[]] => {
    const { entries: found, period } = choose(all(), input, timers.now());
    const others = nearMisses(all(), input, timers.now());
    const first = onlyOne(input.all ? found.slice(0, 1) : found, others, {
      describe: spoken,
      // The day stays in the call, so that choosing a series can't change more than was asked.
      inputFor: (entry) => ({
        ...input,
        name: described(entry),
        when: found.length > 0 ? input.when : undefined,
      }),
      inputForAll: takesAll ? { ...input, all: true } : undefined,
      none: `You have ${sayNone(input, period)}.`,
    });
    const chosen: [time.Entry, ...time.Entry[]] = [first, ...(input.all ? found.slice(1) : [])];
    refusePartOfSeries({ entries: chosen, period }, timers.now());
    return chosen;
  };
  const tell = (which: Which, { entries: found, period }: Chosen): Output => {
    if (found.length === 0) {
      const text =
        (which.kind ?? which.name ?? period) ? `You have ${sayNone(which, period)}.` : NONE;
      return { text, reply: text };
    }
    const each = found.map((entry) =>
      which.kind
        ? `${entry.label && `"${entry.label}" `}${sayDue(entry.due)}`
        : `the ${spoken(entry)}`,
    );
    const count = which.kind
      ? `${countOf(found.length, which.kind)}${period ? ` ${period.said}` : ''}: `
      : '';
    const start = which.when === 'next' ? 'The next is ' : `You have ${count}`;
    return {
      ...listed(found.map(described).join('\n'), `${start}${allOf(each)}.`, found),
      trusted: isTrusted(...found),
    };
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
        const dues = separately(due, timers.now());
        const fields = { kind, label, untrusted: untrusted && label !== '' };
        const warning = await entries.add(turn, ...dues.map((one) => ({ ...fields, due: one })));
        const times = sayDues(dues, timers.now());
        const what = `${kind === 'alarm' ? 'Alarm' : 'Reminder'}${dues.length > 1 ? 's' : ''}`;
        const reply = `${what} set for ${times}${label && `: ${label}`}.${warning}`;
        return listed(`Set for ${times}.${warning}`, reply);
      },
    );
  };

  return [
    defineTool({
      ...QUICK,
      name: 'set_alarm',
      description: 'Set an alarm, once or repeating. It rings for a minute.',
      input: When.extend({ name: Name.optional() }),
      prepare: (input, history) => set('alarm', input.name ?? '', input, holdsUntrusted(history)),
    }),
    defineTool({
      ...QUICK,
      name: 'set_reminder',
      description: 'Remind the user of something at a time, once or repeating.',
      input: z.object({ text: Name.min(1), ...When.shape }),
      prepare: (input, history) => set('reminder', input.text, input, holdsUntrusted(history)),
    }),
    defineTool({
      ...QUICK,
      name: 'list_reminders',
      inRoutines: 'briefing',
      description: 'List the alarms and reminders, or only some.',
      input: Which,
      permission: 'read_only',
      prepare: (which) =>
        action('List the alarms and reminders', () => {
          const chosen = choose(all(), which, timers.now());
          const unnamed = { ...which, name: undefined };
          const others = choose(all(), unnamed, timers.now());
          if (chosen.entries.length > 0 || others.entries.length === 0) return tell(which, chosen);
          // The name may be stray words of the request, and a bare "none" would then mislead.
          const { text, reply = text, ...rest } = tell(unnamed, others);
          const lead = "I didn't find one with that name.";
          return { ...rest, text: `${lead}\n${text}`, reply: `${lead} ${reply}` };
        }),
    }),
    defineTool({
      ...QUICK,
      name: 'move_reminder',
      description: 'Move an alarm or a reminder to another time.',
      input: Which.extend({
        to: When.shape.when.describe('Such as "7:30", "Friday" or "20 minutes later"'),
      }),
      trusted: false,
      prepare(input) {
        const { to } = input;
        const [entry] = find(input);
        const due = movedDue(entry, to, timers.now());
        return action(`Move the ${time.nameOf(entry)}: ${to}`, async ({ turn }) => {
          await entries.set(turn, entry, due);
          const text = `Moved the ${time.nameOf(entry)} to ${sayDue(due)}.`;
          return { ...listed(text, text), trusted: isTrusted(entry) };
        });
      },
    }),
    defineTool({
      ...QUICK,
      name: 'cancel_reminder',
      description: 'Cancel an alarm or a reminder. It cannot delete a calendar event.',
      input: Which.extend({ all: z.boolean().optional().describe('Cancel every one that fits') }),
      trusted: false,
      prepare(input) {
        const chosen = find(input, { takesAll: true });
        const [first] = chosen;
        const many = chosen.length > 1 ? sayKinds(chosen) : undefined;
        return action(`Cancel ${many ?? `the ${time.nameOf(first)}`}`, async ({ turn }) => {
          await entries.cancel(turn, chosen);
          return {
            ...listed(
              `Cancelled ${many ?? `the ${described(first)}`}.`,
              `Cancelled ${many ?? `the ${spoken(first)}`}.`,
            ),
            trusted: isTrusted(...chosen),
          };
        });
      },
    }),
    defineTool({
      ...QUICK,
      name: 'snooze',
      description: 'Have whatever rang last ring again, in 10 minutes unless told otherwise.',
      input: z.object({
        duration: Duration.default('10 minutes'),
        id: z.string().optional().describe('Leave this out'),
      }),
      harmless: true,
      prepare({ duration, id }) {
        const [seconds, rung] = [secondsIn(duration), timers.rung(id)];
        if (!rung) throw new Error('There is nothing to snooze.');
        return action(`Snooze the ${rung.kind}`, async ({ turn }) => {
          timers.dismiss(rung.id);
          const { kind, label, untrusted } = rung;
          await entries.add(turn, {
            kind,
            label,
            untrusted,
            due: time.spanOf(seconds, timers.now()),
          });
          const text = `Snoozed for ${time.sayDuration(seconds)}.`;
          return { text, reply: text };
        });
      },
    }),
  ];
}
