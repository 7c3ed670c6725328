import { z } from 'zod';
import { action, defineTool, type Output, type Skill } from '../../src/skills/api.ts';

const MAX_TOLD = 3;

const skill: Skill = ({ undo }) => [
  defineTool({
    name: 'undo',
    description:
      'Reverse the latest turn that changed something. Calling it again goes further back.',
    input: z.object({}),
    permission: 'writes_local',
    // Across disks, a move is a copy.
    timeoutMs: 300_000,
    trusted: true,
    prepare() {
      const plan = undo.plan();
      if (!plan) return action('Undo', () => ({ text: 'There is nothing to undo.' }));
      return {
        summary: `Undo ${plan.summary}`,
        effects: plan.effects,
        async run({ signal }): Promise<Output> {
          const { done, refused } = await plan.run(signal);
          if (done.length === 0 && refused.length > 0)
            throw new Error(`Nothing was undone. ${refused.join(' ')}`);
          const many = done.length > MAX_TOLD;
          const told = many ? [`Undid ${done.length} changes.`] : done;
          return {
            text: [...told, ...refused].join(' ') || 'That was already as it had been.',
            card: many ? { kind: 'text', title: 'Undone', text: done.join('\n') } : undefined,
          };
        },
      };
    },
  }),
];

export default skill;
