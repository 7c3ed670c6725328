import { call, type SkillDeclaration } from '../../src/skills/declaration-api.ts';

/** These requests announce a sum and don't give it. */
const WANTS_HELP =
  /^(?:(?:i|id) (?:need|want|have|like|would like|could use)(?: (?:some |your |a little )?(?:help|a hand))?(?: to| with)? |ive got |lets |(?:help me(?: out)?|help|give me a hand)(?: with| to)? )?(?:(?:(?:do|solve|work out|calculate|check|answer|doing|solving) )?(?:an? |some |this |my |1 )?(?:quick |little |simple |bit of )?(?:sums?|calculations?|arithmetic|conversion|maths?(?: problem| question| sum| calculation)?)|(?:calculate|convert|multiply|divide|add up) (?:something|(?:some|2|a few) numbers)|work something out)$/;
const LOOKS_LIKE_A_SUM =
  /\d *[-+*/x×÷^] *\d|\d.*\b(?:plus|minus|times|divided|multiplied|over|percent|squared|cubed)\b|^(?:add|subtract|multiply|divide|convert|(?:the )?(?:square root|half|sum) of) \d|^\d[\d.]* \w+ (?:in|to|into) \w+$/;

export default {
  about: {
    title: 'Calculator',
    icon: 'Calculator',
    description: 'Works out sums and percentages, and converts units.',
  },
  slots: {
    // The classifier takes a division by zero for a riddle.
    division: (words) =>
      /^\d[\d.]*(?: divided by | over | ?[/÷] ?)0$/.test(words) ? { expression: words } : undefined,
  },
  intents: {
    calculate: {
      rules: ['[what is|calculate] {division}'],
      learned: {
        // The parser takes only what it understands completely, so any sign of an amount will do here.
        keywords:
          /[\d½¼¾]|\b(?:how many|convert|half|third|quarter|dozen|thousand|million|billion|pi|in an?|an? \w+ in|sums?|maths?|arithmetic|calculat\w+|conversion|numbers|something)\b|^(?:\S+ ){1,4}(?:to|in|into|per) \S+(?: \S+)?$/,
        isStrict: true,
        async read({ text, words }) {
          if (WANTS_HELP.test(words)) return {};
          const { isSum } = await import('./calculator.ts');
          // The tool gets the user's own words, since only it knows which pint they mean.
          return isSum(text) ? { expression: text } : undefined;
        },
      },
      example: 'What is 15 percent of 80?',
      suggestionRank: 5,
      ask: ({ expression }) =>
        expression
          ? undefined
          : {
              text: 'What shall I work out?',
              take: ({ text, words }) =>
                LOOKS_LIKE_A_SUM.test(words) ? { expression: text } : undefined,
            },
      call: ({ expression }) => call('calculate', { expression }),
    },
  },
} satisfies SkillDeclaration;
