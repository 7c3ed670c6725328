// Works out which of a question's choices an answer names.
import { withDigits } from '../../services/time/numbers.ts';
import { fold } from '../../lib/text/text.ts';
import { answerIn } from './answers.ts';
import type { ChoiceQuestion } from './open-question.ts';

type Choice = ChoiceQuestion['choices'][number];

const ORDINALS = 'first second third fourth fifth sixth'.split(' ');
const FILLERS = new Set(
  'the my a an that this for at on in to of about with called named set is it its i mean meant said just only yes yeah no oclock'.split(
    ' ',
  ),
);
const ALL = /^(?:both|all|each|everything)(?: of)?(?: the| my)?(?: \d)?(?: \w+s)?$/;
const THE_ONLY_ONE =
  /^(?:(?:yes|yeah) )?(?:that one|that is (?:right|it|the one)|right|correct|i do)$/;
/** "The blue one" is meant as an answer even when no choice is blue. */
const POINTS_AT_ONE = /^(?:the|that|this) (?:\S+ ){0,3}one$/;

/** Writes an answer and a label alike, so that "seven o'clock in the morning" has the words of "7:00 AM". */
function wordsOf(text: string): string[] {
  const plain = fold(text)
    .replace(/['’]/g, '')
    .replace(
      /(?<=\S )(?<!\b(?:at|for|past) )ones?\b(?! ?(?:[ap]\.?m|oclock|thirty|hour|minute))/g,
      '',
    );
  const words = withDigits(plain)
    .replace(/\bhalf past (\d\d?)\b/g, '$1:30')
    .replace(/\b(\d\d?)[ .]([0-5]\d)\b/g, '$1:$2')
    .replace(/(\d)(?::00)? ?([ap])\.?m\b/g, '$1 $2m')
    .replace(/:00\b|\bo clock\b/g, '')
    .replace(/\bmorning\b/g, 'am')
    .replace(/\btonight\b/g, 'today pm')
    .replace(/\b(?:afternoon|evening|night)\b/g, 'pm')
    .replace(/(?<=\d)(?:st|nd|rd|th)\b|(?<=\p{L}{3})s\b/gu, '');
  return words.match(/\d+:\d+|[\p{L}\p{N}]+/gu) ?? [];
}

function isNamedBy(label: string, answer: string[]): boolean {
  const words = wordsOf(label);
  const wanted = answer.filter((word) => !FILLERS.has(word));
  // Chocolate milk is not milk chocolate.
  const hasPair = (first?: string, second?: string): boolean =>
    words.some((word, at) => word === first && words[at + 1] === second);
  const isReversed = answer.some(
    (word, at) => at > 0 && hasPair(word, answer[at - 1]) && !hasPair(answer[at - 1], word),
  );
  return wanted.length > 0 && !isReversed && wanted.every((word) => words.includes(word));
}

function positionIn(answer: string): number | undefined {
  const [, word] = /^(?:(?:just|only) )?(?:the )?(\w+)(?: one)?$/.exec(answer) ?? [];
  if (word === 'last' || word === 'latter') return -1;
  if (word === 'former') return 0;
  const [, number] = /^(?:number|option) (\d)$/.exec(withDigits(answer)) ?? [];
  const [, nth] = /^(?:the )?(\d)(?:st|nd|rd|th) one$/.exec(answer) ?? [];
  const position = Number(number ?? nth ?? ORDINALS.indexOf(word ?? '') + 1);
  return position > 0 ? position - 1 : undefined;
}

/** Gives the one choice that the words name, "unclear" for an answer that doesn't settle it, and nothing for other words. */
export function choiceIn(
  text: string,
  { choices, request }: ChoiceQuestion,
): Choice | 'unclear' | undefined {
  const single = choices.filter(({ isAll }) => !isAll);
  // An answer may repeat the verb, as in "cancel the water one".
  const [verb = ''] = request.toLowerCase().split(' ');
  const answer = text
    .toLowerCase()
    .replace(/[,!?]/g, '')
    .replace(/\bthat['’]?s\b/, 'that is')
    .replace(new RegExp(`^${RegExp.escape(verb)} `), '');
  if (answerIn(text) === 'yes' || THE_ONLY_ONE.test(answer))
    return single.length === 1 ? single[0] : 'unclear';
  const position = positionIn(answer);
  if (position !== undefined) return single.at(position) ?? 'unclear';

  const [named, another] = single.filter(({ label }) => isNamedBy(label, wordsOf(answer)));
  if (named) return another ? 'unclear' : named;
  if (
    ALL.test(
      withDigits(answer)
        .replace(/^them /, '')
        .replace(/ (?:of )?(?:them|those)$/, ''),
    )
  )
    return choices.find(({ isAll }) => isAll) ?? 'unclear';
  return POINTS_AT_ONE.test(answer) ? 'unclear' : undefined;
}
