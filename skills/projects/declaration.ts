import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  roles: { supersedesInvariants: 'supersede_invariant' },
} satisfies SkillDeclaration;
