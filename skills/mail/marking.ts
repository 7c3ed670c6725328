import { z } from 'zod';
import {
  action,
  defineTool,
  strictInput,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { Id } from './attachments.ts';
import { trackOnServer } from './server-state.ts';
import { count } from './wording.ts';

export function markMail(context: SkillContext): SkillTool {
  const change = trackOnServer(context, 'read marks on the mail', {
    async read(mailbox, key) {
      const marks: boolean[] = [];
      for (const id of key.split(' ')) marks.push(await mailbox.isRead(id));
      return marks;
    },
    async write(mailbox, key, marks: boolean[]) {
      for (const [at, id] of key.split(' ').entries())
        await mailbox.setFlag(id, 'Seen', marks[at] === true);
    },
  });
  return defineTool({
    name: 'mark_mail',
    description: 'Mark mail as read or unread, only when the user asks for that.',
    input: strictInput({
      ids: z.array(Id.trim()).min(1).max(50),
      as: z.enum(['read', 'unread']).default('read'),
    }),
    permission: 'writes_local',
    timeoutMs: 180_000,
    unlisted: true,
    needs: '`mail` in the settings',
    prepare({ ids, as }) {
      const unique = [...new Set(ids)];
      const what = `${count(unique.length, 'message')} as ${as}`;
      return action(`Mark ${what}`, async ({ signal, turn }) => {
        const edit = {
          turn,
          key: unique.join(' '),
          undone: `Undid marking ${what}.`,
          to: unique.map(() => as === 'read'),
        };
        await context.mail.use(signal, (mailbox) => change(mailbox, edit));
        return { text: `Marked ${what}.`, trusted: true };
      });
    },
  });
}
