import { z } from 'zod';
import { completed, defineTool, Packet, sayPacket, type Skill } from '../../src/skills/api.ts';

const skill: Skill = ({ projects, paths }) => [
  defineTool({
    name: 'supersede_invariant',
    description:
      "Record the user's decision to supersede an invariant of a project's system map. Then update the documents.",
    input: Packet.extend({ project: z.string().describe('Its folder') }),
    permission: 'destructive',
    timeoutMs: 15_000,
    unlisted: true,
    async prepare({ project, ...given }) {
      const active = await projects.mapFor(await paths.find(project));
      if (!active) throw new Error(`${project} is no attached project with a system map.`);
      const packet = completed(given, active);
      return {
        summary: `Supersede the invariant ${packet.invariant} of ${paths.show(active.root)}: ${packet.decision}`,
        detail: sayPacket(packet),
        effects: [],
        async run() {
          const { pending, trailer } = await projects.decisions.record(active.root, packet);
          const open =
            pending.length > 0
              ? ` It stays open until these have changed: ${pending.join(', ')}.`
              : '';
          return {
            text: `Recorded.${open} End the commit message with: ${trailer}`,
            card: { kind: 'text', title: 'Invariant superseded', text: sayPacket(packet) },
          };
        },
      };
    },
  }),
];

export default skill;
