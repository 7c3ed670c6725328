import { z } from 'zod';
import {
  action,
  defineTool,
  holdsUntrusted,
  type Output,
  type Skill,
} from '../../src/skills/api.ts';

const MAX_TOLD = 3;

const skill: Skill = ({ undo, fileHistory }) => [
  defineTool({
    name: 'undo',
    description:
      "Reverse the user's latest turn that changed something. Calling it again goes further back.",
    input: z.object({
      routine: z
        .string()
        .max(200)
        .optional()
        .describe('Only to reverse the last run of the routine with this name'),
    }),
    permission: 'writes_local',
    // The timeout is long because moving a file to another disk means copying it.
    timeoutMs: 1_800_000,
    trusted: true,
    prepare({ routine }, history, turn) {
      const plan = undo.plan(routine, turn);
      if (!plan) return action('Undo', () => ({ text: 'There is nothing to undo.' }));
      // Undoing an earlier conversation's work removes something that the user now relies on.
      const reachesBack = holdsUntrusted(history) && !fileHistory.isInLiveConversation(plan.turn);
      return {
        summary: `Undo ${plan.summary}`,
        detail: plan.warnings.join('\n') || undefined,
        permission: reachesBack || plan.warnings.length > 0 ? 'destructive' : undefined,
        effects: plan.effects,
        async run({ signal }): Promise<Output> {
          const { done, refused } = await plan.run(signal);
          if (done.length === 0 && refused.length > 0)
            throw new Error(`Nothing was undone. ${refused.join(' ')}`);
          const many = done.length > MAX_TOLD;
          const sentences = done.map(({ said }) => said);
          const told = many ? [sayMany(done.map(({ subject }) => subject))] : sentences;
          return {
            text:
              [...told, ...refused].join(' ') ||
              'That was already back as it was, so I changed nothing.',
            // It quotes the names and labels that the turn gave things.
            trusted: fileHistory.wasTrusted(plan.turn),
            card: many ? { kind: 'text', title: 'Undone', text: sentences.join('\n') } : undefined,
          };
        },
      };
    },
  }),
];

function sayMany(subjects: string[]): string {
  const distinct = [...new Set(subjects)];
  // "The event" would be wrong for ten events, and the card lists them all.
  if (
    distinct.some(
      (one) => one.startsWith('the ') && subjects.indexOf(one) !== subjects.lastIndexOf(one),
    )
  )
    return `Undid ${subjects.length} changes.`;
  const more = distinct.length - MAX_TOLD;
  const named = [...distinct.slice(0, MAX_TOLD), ...(more > 0 ? [`${more} more`] : [])];
  return `Undid ${subjects.length} changes, to ${new Intl.ListFormat('en-GB').format(named)}.`;
}

export default skill;
