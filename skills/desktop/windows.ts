import { z } from 'zod';
import {
  action,
  defineTool,
  fold,
  listCard,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';

const COMMON = {
  // GNOME asks the user before the first key press, and waits two minutes for the answer.
  timeoutMs: 150_000,
  needs: 'wmctrl on X11',
  wayland: 'GNOME, KDE, sway and Hyprland',
};

export function windowTools({ desktop: { windows } }: SkillContext): SkillTool[] {
  const tool = (
    verb: 'focus' | 'close',
    description: string,
    permission: 'writes_local' | 'destructive',
  ): SkillTool =>
    defineTool({
      ...COMMON,
      name: `${verb}_window`,
      description,
      input: z.object({
        window: z.string().trim().min(1).describe('Its id, or words from its title or application'),
      }),
      permission,
      echoes: false,
      async prepare({ window: wanted }) {
        const all = await windows.list();
        const words = fold(wanted).split(/\s+/);
        const byWords = all.filter(({ application, title }) =>
          words.every((word) => fold(`${application} ${title}`).includes(word)),
        );
        const byId = all.find(({ id }) => id === wanted);
        const window = byId ?? (byWords.length === 1 ? byWords[0] : undefined);
        if (!window)
          throw new Error(`${byWords.length} windows match. Take an id from list_windows.`);
        return action(
          `${verb === 'focus' ? 'Show' : 'Close'} the window "${window.title}" of ${window.application}`,
          async ({ signal }) => {
            await windows.act(verb, window, signal);
            return {
              text: verb === 'focus' ? 'It is in front.' : 'It was asked to close.',
              trusted: true,
            };
          },
        );
      },
    });
  return [
    defineTool({
      ...COMMON,
      name: 'list_windows',
      description: 'List the open windows.',
      input: z.object({}),
      permission: 'read_only',
      prepare: () =>
        action('List the windows', async () => {
          const all = await windows.list();
          const entries = all.map(({ title, application }) => ({
            name: title,
            detail: application,
          }));
          return {
            text:
              all
                .map(({ id, application, title }) => `${id} ${application}: ${title}`)
                .join('\n') || 'No window is open.',
            card: listCard('Windows', entries),
          };
        }),
    }),
    tool('focus', 'Bring a window to the front.', 'writes_local'),
    tool('close', 'Close a window.', 'destructive'),
  ];
}
