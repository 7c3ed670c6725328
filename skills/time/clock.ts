import { z } from 'zod';
import {
  action,
  defineTool,
  time,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';

export const clock = ({ timers }: SkillContext): SkillTool =>
  defineTool({
    name: 'clock',
    inRoutines: 'reading',
    capability: 'always',
    description:
      'The time or the date in another time zone. Each request already says what they are here.',
    input: z.object({
      tell: z.enum(['time', 'date']),
      zone: z.string().optional().describe('An IANA time zone'),
    }),
    permission: 'read_only',
    timeoutMs: 5000,
    trusted: true,
    harmless: true,
    prepare: ({ tell, zone }) =>
      action(`Tell the ${tell}`, () => {
        const now = timers.now();
        const timeZone = zone ?? now.zone;
        const date = (): string =>
          new Date(now.ms).toLocaleDateString('en-US', {
            timeZone,
            weekday: 'long',
            month: 'long',
            day: 'numeric',
          });
        return { text: `It's ${tell === 'time' ? time.sayTime(now.ms, timeZone) : date()}.` };
      }),
  });
