import { z } from 'zod';
import { action, defineTool, type SkillContext, type SkillTool } from '../../src/skills/api.ts';

const CLIPBOARD = { timeoutMs: 15_000, needs: 'xclip', wayland: 'With wl-clipboard' };

export function textTools({ desktop: { clipboard, notifications } }: SkillContext): SkillTool[] {
  const reader = (
    name: string,
    description: string,
    selection: 'clipboard' | 'primary',
    what: string,
  ): SkillTool =>
    defineTool({
      ...CLIPBOARD,
      name,
      description,
      input: z.object({}),
      permission: 'read_only',
      prepare: () =>
        action(`Read the ${what}`, async () => {
          const text = await clipboard.read(selection);
          return text ? { text } : { text: `The ${what} holds no text.`, trusted: true };
        }),
    });
  return [
    reader(
      'read_selection',
      'Read the text that the user has selected. It is what "this" means in "summarise this".',
      'primary',
      'selection',
    ),
    reader('read_clipboard', 'Read the text that the user has copied.', 'clipboard', 'clipboard'),
    defineTool({
      ...CLIPBOARD,
      name: 'write_clipboard',
      description: 'Copy text to the clipboard.',
      input: z.object({ text: z.string().min(1).max(200_000) }),
      permission: 'writes_local',
      trusted: true,
      prepare: ({ text }) => ({
        ...action('Copy text to the clipboard', async () => {
          await clipboard.write(text);
          return { text: 'Copied.', card: { kind: 'text', title: 'Copied', text } };
        }),
        detail: text,
      }),
    }),
    defineTool({
      name: 'notify',
      description: 'Show a desktop notification.',
      input: z.object({ title: z.string().min(1).max(200), body: z.string().max(2000).optional() }),
      permission: 'writes_local',
      timeoutMs: 15_000,
      trusted: true,
      echoes: false,
      needs: 'A notification service',
      prepare: (input) =>
        action(`Show the notification "${input.title}"`, () =>
          notifications.show(input).then(() => ({ text: 'Shown.' })),
        ),
    }),
  ];
}
