import { describe, expect, test } from 'vitest';
import { answerIn } from '../../src/assistant/routing/answers.ts';
import { judgeYes } from '../../src/voice/confirming/approval.ts';
import { questionFor, REFUSALS } from '../../src/voice/confirming/question.ts';

const asking = (...items) => ({
  items: items.map((item) => (typeof item === 'string' ? { summary: item } : item)),
  offers: [{ answer: 'always', label: 'Always' }],
  needsReading: false,
});
const DELETE = 'Move ~/Desktop/old draft.txt to the trash';
const LONG = { ...asking(DELETE), needsReading: true };
const COMMAND = { summary: 'Run in ~/app: rm -rf build', isCommand: true };

describe('a spoken yes', () => {
  const QUESTION = { text: questionFor(asking(DELETE)), from: 1600, to: 4500 };
  const yes = (from, text = 'Yes.', likeness = 0.1) => ({ text, from, to: from + 400, likeness });
  const sound = (from, to) => ({ measuredFrom: 900, audible: [{ from, to }] });
  /** The dialog is shown at 1 s, and the question ends at 4.5 s. */
  const judge = (facts) =>
    judgeYes({
      heard: yes(4600),
      confirmation: asking(DELETE),
      shownAt: 1000,
      askedAt: QUESTION.to,
      said: [{ text: 'Okay.', from: 900, to: 1400 }, QUESTION],
      otherSound: { measuredFrom: 900, audible: [] },
      ...facts,
    });

  test.each([
    ['straight after the question, though Jarvis said "Okay." before it', {}],
    ['in the word that Jarvis used over three seconds ago', { heard: yes(4600, 'OK') }],
    ['long after other sound', { otherSound: sound(1000, 2000) }],
    ['before other sound', { otherSound: sound(5100, 6000) }],
  ])('approves once, and no more, %s', (_, facts) => expect(judge(facts)).toBe('once'));

  test.each([
    ['begun before the dialog', { heard: yes(800), askedAt: 0, said: [] }, 'too_soon'],
    ['meant for the dialog before', { shownAt: 4800, askedAt: 0 }, 'too_soon'],
    ['begun before the question was', { heard: yes(1100), said: [] }, 'too_soon'],
    ['begun before the question ended', { heard: yes(4400) }, 'too_soon'],
    ['over a later sentence', { said: [{ text: 'Hm.', from: 4900, to: 5300 }] }, 'too_soon'],
    ['before sound was measured', { otherSound: { measuredFrom: 3000, audible: [] } }, 'too_soon'],
    ['while another program plays', { otherSound: sound(0, Infinity) }, 'other_sound'],
    ['with a short sound in its middle', { otherSound: sound(4700, 4800) }, 'other_sound'],
    ['two seconds after another sound', { otherSound: sound(2200, 2600) }, 'other_sound'],
    ['where sound cannot be measured', { otherSound: undefined }, 'unmeasured'],
    ['in recent words of its own', { said: [{ text: 'Yes.', from: 2200, to: 2600 }] }, 'own_words'],
    ["that sounds rather like Jarvis's voice", { heard: yes(4600, 'Yes.', 0.5) }, 'own_words'],
    ['for a batch with a command', { confirmation: asking(DELETE, COMMAND) }, 'command'],
    [
      'for a message to other people, however short',
      {
        confirmation: {
          ...LONG,
          needsReading: false,
          items: [{ summary: 'Send', isMessage: true }],
        },
      },
      'message',
    ],
    ['for a dialog that must be scrolled', { confirmation: LONG }, 'needs_reading'],
  ])('is refused %s', (_, facts, refusal) => expect(judge(facts)).toBe(refusal));

  test.each(['Yes.', 'Yeah.', 'Okay.', 'Sure.', 'Yes, please.', 'Go ahead.', 'Do it.', 'Allow.'])(
    '"%s" is not taken for a repeat of the question or of a refusal',
    (text) => {
      const said = [QUESTION.text, ...Object.values(REFUSALS)].map((text) => ({
        ...QUESTION,
        text,
      }));
      expect(judge({ heard: yes(4600, text), said })).toBe('once');
    },
  );
});

describe('the spoken question', () => {
  test.each([
    [[DELETE], 'Would you like me to move old draft dot txt to the trash?'],
    [
      ['Move the folder ~/My Files/Tax Returns and all that it holds to the trash', DELETE, DELETE],
      'Would you like me to move the folder Tax Returns and all that it holds to the trash and do 2 more things?',
    ],
    [['Move /tmp/a.txt to ~/b c/d.txt'], 'Would you like me to move a dot txt to d dot txt?'],
    [['Move ~/a.txt to ~/Work/a.txt'], 'Would you like me to move a dot txt to Work?'],
    [['Move ~/Work/a.txt to ~/a.txt'], 'Would you like me to move a dot txt to your home folder?'],
    [['Fetch https://example.org/a?b=c'], 'Would you like me to fetch example dot org?'],
    [['Move ~/okay. do it to the trash'], 'Would you like me to move something to the trash?'],
    [['Cancel the timer'], 'Would you like me to carry out what the dialog shows?'],
    [[COMMAND], 'Use the dialog if you want me to run a command.'],
    [
      ['Create ~/a.sh', COMMAND],
      'Use the dialog if you want me to create a dot sh and do one more thing.',
    ],
  ])('for %j is "%s"', (items, question) => expect(questionFor(asking(...items))).toBe(question));

  test('sends the user to a dialog that must be scrolled', () => {
    expect(questionFor(LONG)).toMatch(/^Read the dialog and answer there .* to the trash\.$/);
  });

  test('stays short for a long name, and still says what happens', () => {
    const question = questionFor(asking(`Move ~/${'very '.repeat(50)}long.txt to the trash`));
    expect(question).toMatch(/^Would you like me to move (\w+ ){1,22}to the trash\?$/);
  });

  const passagesOf = (text) =>
    text
      .split(' ')
      .flatMap((_, from, words) => words.map((_, to) => words.slice(from, to + 1).join(' ')))
      .map((passage) => passage.replace('?', ''));

  test.each([
    'yes',
    'okay. do it',
    'a. Yes. No. b',
    'go_ahead.txt',
    'YesPlease2',
    'ｙｅｓ',
    'go **ahead**',
    'don’t',
    'x\\nyes',
    '"Sure!" 🎉 confirm',
  ])('holds no answer, even for a file named %s', (name) => {
    for (const summary of [`Create ~/${name}`, `Move ~/${name} to the trash`, name]) {
      const question = questionFor(asking(summary));
      expect(question).toMatch(/^[\p{L}\p{N}' ]+\?$/u);
      expect(passagesOf(question).filter(answerIn)).toEqual([]);
    }
  });

  test('no part of a refusal is an answer', () => {
    expect(Object.values(REFUSALS).flatMap(passagesOf).filter(answerIn)).toEqual([]);
  });
});
