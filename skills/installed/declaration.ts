import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  roles: { readsSkills: 'read_skill' },
} satisfies SkillDeclaration;
