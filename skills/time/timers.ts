import { z } from 'zod';
import {
  action,
  defineTool,
  holdsUntrusted,
  time,
  withArticle,
  type Output,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import {
  COMMON,
  Duration,
  isTrusted,
  matching,
  Name,
  onlyOne,
  secondsIn,
  type Entries,
} from './entries.ts';

const HARMLESS = { ...COMMON, harmless: true };
const Which = z.object({
  name: Name.optional().describe('Its name or its length. Leave it out if there is one'),
});
/** A card's button gives the id, since a later timer may have the same name. */
const Exactly = Which.extend({ id: z.string().optional().describe('Leave this out') });
const NONE = 'No timer is set.';

export function timerTools({ timers }: SkillContext, entries: Entries): SkillTool[] {
  const answer = (text: string): Output => ({
    text,
    reply: text,
    card: entries.timersCard(),
    trusted: isTrusted(...entries.of('timer')),
  });
  const find = (
    input: z.infer<typeof Exactly>,
    { paused, takesAll }: { paused?: boolean; takesAll?: boolean } = {},
  ): time.Entry => {
    const { name, id } = input;
    const all = entries.of('timer');
    if (id) {
      const timer = all.find((one) => one.id === id);
      if (!timer) throw new Error('That timer has already ended.');
      return timer;
    }
    const fitting = all.filter(({ due }) => (due.type === 'paused') === paused);
    const candidates = !name && fitting.length > 0 ? fitting : all;
    return onlyOne(matching(candidates, name, time.nameOf), candidates, {
      describe: time.nameOf,
      inputFor: (timer) => ({ ...input, name: time.nameOf(timer) }),
      inputForAll: takesAll ? { name, all: true } : undefined,
      none: all.length > 0 ? 'No timer has that name or length.' : NONE,
    });
  };
  const leftOf = ({ due }: time.Entry): number => Math.max(0, time.msLeft(due, timers.now()));
  const reset = (
    turn: string,
    timer: time.Entry,
    leftMs: number,
    paused: boolean,
  ): Promise<void> => {
    const seconds = timer.due.type === 'wall' ? 0 : timer.due.seconds;
    return entries.set(
      turn,
      timer,
      paused ? { type: 'paused', seconds, leftMs } : time.spanOf(seconds, timers.now(), leftMs),
    );
  };
  const toggle = (verb: 'Pause' | 'Resume'): SkillTool =>
    defineTool({
      ...HARMLESS,
      name: `${verb.toLowerCase()}_timer`,
      description: `${verb} a timer.`,
      input: Exactly,
      prepare(input) {
        const timer = find(input, { paused: verb === 'Resume' });
        return action(`${verb} the ${time.nameOf(timer)}`, async ({ turn }) => {
          const left = leftOf(timer);
          await reset(turn, timer, left, verb === 'Pause');
          return answer(`${verb}d, with ${time.sayDuration(left / 1000)} left.`);
        });
      },
    });

  return [
    defineTool({
      ...HARMLESS,
      name: 'start_timer',
      description: 'Start a countdown timer.',
      input: z.object({ duration: Duration, name: Name.optional() }),
      prepare({ duration, name = '' }, history) {
        const seconds = secondsIn(duration);
        const label = name.replace(/ ?\btimer$/i, '');
        const what = `${withArticle(`${label} timer`.trim())} for ${time.sayDuration(seconds)}`;
        return action(`Start ${what}`, async ({ turn }) => {
          const untrusted = label !== '' && holdsUntrusted(history);
          const warning = await entries.add(turn, {
            kind: 'timer',
            label,
            untrusted,
            due: time.spanOf(seconds, timers.now()),
          });
          return answer(`Started ${what}.${warning}`);
        });
      },
    }),
    defineTool({
      ...HARMLESS,
      name: 'change_timer',
      description: "Add time to a timer, take time off it, or set what's left.",
      input: Exactly.extend({ how: z.enum(['add', 'remove', 'set']), duration: Duration }),
      prepare(input) {
        const { how, duration } = input;
        const [timer, ms] = [find(input), secondsIn(duration) * 1000];
        return action(`Change the ${time.nameOf(timer)}`, async ({ turn }) => {
          const left = { add: leftOf(timer) + ms, remove: leftOf(timer) - ms, set: ms }[how];
          if (left <= 0)
            throw new Error(`It has only ${time.sayDuration(leftOf(timer) / 1000)} left.`);
          await reset(turn, timer, left, timer.due.type === 'paused');
          return answer(`It now has ${time.sayDuration(left / 1000)} left.`);
        });
      },
    }),
    toggle('Pause'),
    toggle('Resume'),
    defineTool({
      ...HARMLESS,
      name: 'cancel_timer',
      description: 'Cancel a timer, or all of them.',
      input: Exactly.extend({ all: z.boolean().optional() }),
      prepare({ name, id, all }) {
        const named = matching(entries.of('timer'), name, time.nameOf);
        // A model may give "all" as the name too.
        const several = named.length > 0 ? named : entries.of('timer');
        const chosen = all ? several : [find({ name, id }, { takesAll: true })];
        const [first] = chosen;
        if (!first) throw new Error(NONE);
        const what = chosen.length > 1 ? `${chosen.length} timers` : `the ${time.nameOf(first)}`;
        return action(`Cancel ${what}`, async ({ turn }) => {
          await entries.cancel(turn, chosen);
          return {
            text: `Cancelled ${what}.`,
            reply: `Cancelled ${what}.`,
            card: entries.timersCard(),
            trusted: isTrusted(...chosen),
          };
        });
      },
    }),
    defineTool({
      ...HARMLESS,
      name: 'timer_status',
      description: 'How long the timers have left.',
      input: Which,
      permission: 'read_only',
      prepare: ({ name }) =>
        action('Check the timers', () => {
          const lines = (name ? [find({ name })] : entries.of('timer')).map(
            (timer) =>
              `The ${time.nameOf(timer)} ${timer.due.type === 'paused' ? 'is paused with' : 'has'} ${time.sayDuration(leftOf(timer) / 1000)} left.`,
          );
          return answer(lines.join(' ') || NONE);
        }),
    }),
  ];
}
