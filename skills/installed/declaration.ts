import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  about: {
    title: 'Installed skills',
    icon: 'BookOpen',
    description: 'Reads the instructions of the skills that you installed.',
  },
  roles: { readsSkills: 'read_skill' },
} satisfies SkillDeclaration;
