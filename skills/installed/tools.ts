import { dirname } from 'node:path';
import { z } from 'zod';
import { defineTool, type Skill } from '../../src/skills/api.ts';

const installed: Skill = ({ installedSkills, paths }) => [
  defineTool({
    name: 'read_skill',
    capability: 'read',
    description: 'Read the whole of a skill that the user installed.',
    input: z.object({ name: z.string() }),
    permission: 'read_only',
    timeoutMs: 10_000,
    private: false,
    async prepare({ name }) {
      const skills = await installedSkills();
      const skill = skills.find((one) => one.name.toLowerCase() === name.toLowerCase());
      if (!skill)
        throw new Error(
          `There is no such skill. Installed: ${skills.map((one) => one.name).join(', ') || 'none'}.`,
        );
      return {
        summary: `Read the skill ${skill.name}`,
        effects: [{ kind: 'read', path: await paths.resolve(skill.path) }],
        run: () =>
          Promise.resolve({
            text: `This skill's files are in ${dirname(skill.path)}.\n\n${skill.body}`,
            origin: 'document' as const,
          }),
      };
    },
  }),
];

export default installed;
