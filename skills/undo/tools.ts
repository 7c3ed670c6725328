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
      'Reverse the latest turn that changed something. Calling it again goes further back.',
    input: z.object({}),
    permission: 'writes_local',
    // Across disks, a move is a copy.
    timeoutMs: 300_000,
    trusted: true,
    prepare(_, history) {
      const plan = undo.plan();
      if (!plan) return action('Undo', () => ({ text: 'There is nothing to undo.' }));
      // Undoing an earlier conversation's work takes from the user what they now count on.
      const reachesBack = holdsUntrusted(history) && !fileHistory.isInLiveConversation(plan.turn);
      return {
        summary: `Undo ${plan.summary}`,
        permission: reachesBack ? 'destructive' : undefined,
        effects: plan.effects,
        async run({ signal }): Promise<Output> {
          const { done, refused } = await plan.run(signal);
          if (done.length === 0 && refused.length > 0)
            throw new Error(`Nothing was undone. ${refused.join(' ')}`);
          const many = done.length > MAX_TOLD;
          const told = many ? [`Undid ${done.length} changes.`] : done;
          return {
            text: [...told, ...refused].join(' ') || 'That was already as it had been.',
            // It quotes the names and labels that the turn gave things.
            trusted: fileHistory.wasTrusted(plan.turn),
            card: many ? { kind: 'text', title: 'Undone', text: done.join('\n') } : undefined,
          };
        },
      };
    },
  }),
];

export default skill;
