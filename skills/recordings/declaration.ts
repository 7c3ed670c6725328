import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  about: {
    title: 'Recordings',
    icon: 'AudioLines',
    description: 'Writes down what is said in a sound or video file.',
  },
} satisfies SkillDeclaration;
