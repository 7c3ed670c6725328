import { z } from 'zod';
import { action, defineTool, type Skill } from '../../src/skills/api.ts';

const MAX_CHARACTERS = 300;

const sums: Skill = ({ desktop }) => [
  defineTool({
    name: 'calculate',
    description:
      'Work out arithmetic, a percentage or a conversion of units exactly. It knows no exchange rates.',
    input: z.object({
      expression: z
        .string()
        .max(MAX_CHARACTERS)
        .describe('Such as "12 * (7 - 3)", "sqrt(2) ^ 3", "15% of 80" or "5 miles to km"'),
    }),
    permission: 'read_only',
    timeoutMs: 5000,
    // The result holds only numbers and this skill's own words.
    trusted: true,
    harmless: true,
    capability: 'always',
    prepare: ({ expression }) =>
      action('Work out a sum', async () => {
        const { calculate } = await import('./calculator.ts');
        const { LC_ALL, LC_MEASUREMENT, LANG } = desktop.programs.env;
        const locale = [LC_ALL, LC_MEASUREMENT, LANG].find(Boolean) ?? '';
        const { sum, answer, shown, digits } = calculate(expression, /_(?:GB|IE)\b/.test(locale));
        const reply = `${sum} is ${answer}.`;
        return {
          text: answer.startsWith('about') ? `${reply} More precisely: ${digits}` : reply,
          reply,
          card: { kind: 'text', title: sum, text: shown },
        };
      }),
  }),
];

export default sums;
