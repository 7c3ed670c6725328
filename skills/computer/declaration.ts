import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  about: {
    title: 'Screen, mouse and keyboard',
    icon: 'MousePointer2',
    description: 'Looks at the screen and uses your applications, once you allow it.',
  },
  async sections({ declared }) {
    if (!(await declared()).desktop) return [];
    return [
      {
        key: 'private desktop',
        text: 'You have a private desktop, on which you can use applications while the user keeps their own mouse. find_tools describes computer_private_open.',
      },
    ];
  },
} satisfies SkillDeclaration;
