import { call, type SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  intents: {
    calculate: {
      learned: {
        // The parser takes only what it understands completely, so any sign of an amount will do here.
        keywords:
          /[\d½¼¾]|\b(?:how many|convert|half|third|quarter|dozen|thousand|million|billion|pi|in an?|an? \w+ in)\b/,
        async read({ text }) {
          const { sumIn } = await import('./calculator.ts');
          const expression = sumIn(text);
          return expression === undefined ? undefined : { expression };
        },
      },
      example: 'What is 15 percent of 80?',
      call: ({ expression }) => call('calculate', { expression }),
    },
  },
} satisfies SkillDeclaration;
