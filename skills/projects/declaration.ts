import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  roles: { supersedesInvariants: 'supersede_invariant' },
  async sections({ projects }) {
    const lines = (await projects.attached()).map(
      (folder) => `- ${folder.replace(/.*\//s, '')}: ${folder}`,
    );
    if (lines.length === 0) return [];
    return [
      { key: 'projects', text: ["The user's projects, by name and folder:", ...lines].join('\n') },
    ];
  },
} satisfies SkillDeclaration;
