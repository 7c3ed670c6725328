import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  about: {
    title: 'Projects',
    icon: 'FolderGit2',
    description: 'Knows your project folders by name, and follows their rules.',
  },
  settingsPage: [
    {
      kind: 'folders',
      path: 'projects',
      label: 'Project folders',
      description:
        'Add only folders that you trust. If one has routines, they will run by themselves.',
    },
  ],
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
