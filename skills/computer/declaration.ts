import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  about: {
    title: 'Screen, mouse and keyboard',
    icon: 'MousePointer2',
    description: 'Looks at the screen and uses your applications, once you allow it.',
  },
  settingsPage: [
    {
      kind: 'number',
      path: 'computer_use.steps',
      label: 'Steps before asking again',
      description: 'Each click or piece of typing is a step. The most is 200.',
    },
    {
      kind: 'number',
      path: 'computer_use.minutes',
      label: 'Minutes before asking again',
      description: 'The most is 30.',
    },
  ],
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
