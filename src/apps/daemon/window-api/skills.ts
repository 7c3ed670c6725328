import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { skillMethods } from '../../../protocol/window/skills.ts';
import { readSkills, warningsOf } from '../../../services/workspace/skill-files.ts';
import { completeFolder } from '../../../skills/forms/folders.ts';
import { SkillForms } from '../../../skills/forms/skill-forms.ts';
import type { Jarvis } from '../assemble.ts';

/** Serves the Skills page. */
export function skillHandlers({
  places,
  settings,
  keys,
  redact,
  skills,
  toolbox: { registered, extensions },
}: Pick<Jarvis, 'places' | 'settings' | 'keys' | 'redact' | 'skills' | 'toolbox'>): WindowHandlers<
  keyof typeof skillMethods
> {
  const forms = new SkillForms({
    home: places.home,
    settings,
    keys,
    skills,
    registered,
    userTools: async () => (await extensions.userTools()).tools,
  });
  return {
    async skills() {
      const [views, installed, own] = await Promise.all([
        forms.views(),
        readSkills(places.skills),
        extensions.userTools(),
      ]);
      return {
        ...views,
        installed: installed.skills.map(({ name, description }) => ({ name, description })),
        problems: [...installed.problems, ...own.problems],
        notes: warningsOf(installed.skills),
      };
    },
    setSkillField: ({ id, field, value }) => forms.set(id, field, value),
    testSkill: async ({ id }, { signal }) => redact(await forms.test(id, signal)),
    completeFolder: ({ typed }) => completeFolder(typed, places.home),
  };
}
