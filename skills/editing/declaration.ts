import { call, type SkillDeclaration } from '../../src/skills/declaration-api.ts';

const MANNERS =
  'polite|formal|informal|casual|friendly|professional|concise|direct|confident|readable|positive|diplomatic|natural|rude|wordy';
const CHANGE = new RegExp(
  `^(sound )?((a bit|a little|much) )?(((more|less) )?(${MANNERS})|politer|friendlier|shorter|simpler|clearer|nicer|kinder)$`,
);

function isLanguage(name: string): boolean {
  const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  const letters = Array.from('abcdefghijklmnopqrstuvwxyz');
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  return codes.some((code) => names.of(code)?.toLowerCase() === name);
}

export default {
  about: {
    title: 'Selected text',
    icon: 'PenLine',
    description: 'Rewrites, corrects or translates the text that you have selected.',
  },
  fragments: {
    // "It" and "that" may mean Jarvis's last answer, so the model judges those.
    this: '(this|the selection|the selected text|this (text|sentence|paragraph|passage))',
  },
  slots: {
    language: (name) =>
      isLanguage(name) ? { instruction: `Translate this into ${name}` } : undefined,
    change: (words) => (CHANGE.test(words) ? { instruction: `Make this ${words}` } : undefined),
    faults: (words) =>
      /^((spelling|grammar|punctuation|typos?)( (mistakes|errors))?( and | |$))+$/.test(words)
        ? { instruction: `Fix the ${words}, and change nothing else` }
        : undefined,
    verb: (verb) =>
      /^(rewrite|rephrase|reword|proofread|simplify|shorten)$/.test(verb)
        ? { instruction: `${verb} this` }
        : undefined,
  },
  intents: {
    'selection.rewrite': {
      rules: [
        'make <this> {change}',
        '(fix|correct) (the|my) {faults} [(in|of) <this>]',
        'translate <this> (into|to) {language}',
        '{verb} <this>',
      ],
      example: 'Make this more polite',
      call: ({ instruction }) => call('rewrite_selection', { instruction }),
    },
  },
} satisfies SkillDeclaration;
