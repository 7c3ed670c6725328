// This is what Jarvis says about a dialog. The microphone may hear any part, so no part may sound like an answer.
import type { Confirmation } from '../../protocol/requests.ts';
import { ANSWER_WORDS } from '../../assistant/routing/answers.ts';
import { barToVoice, type Refusal } from './approval.ts';
import { speakable } from '../../assistant/reply/speakable.ts';

export const REFUSALS: Record<Refusal, string> = {
  command: "I can't take a spoken answer for a command, so use the dialog.",
  message: "I can't take a spoken answer for a message, so use the dialog.",
  needs_reading: 'This one has to be read first. Use the dialog.',
  too_soon: 'That came too soon. Wait until I have finished, then answer again.',
  own_words: 'That sounded like my own words. Answer again, or use the dialog.',
  unmeasured: "I can't tell whether other sound is playing. Use the dialog.",
  other_sound: "I can't take that while other sound plays. Use the dialog, or try again.",
};

/** The end of a long summary is kept too, since it says what happens to the file that it names. */
const WORDS = { most: 24, first: 14, last: 6 };
const LONGEST_WORD = 30;
/** Matches from the start of a path to its last slash. Folders may have spaces in their names. */
const FOLDERS = /(?<!\S)~?(?=\/)(?:(?!\s~?\/).)*\//g;
/** Matches an answer, or a word that sounds like one when it is read out. */
const ANSWER = new RegExp(
  `(?<!\\S)(${ANSWER_WORDS}|y+e+s+|y+e+a*h*|ya+h?|o+ ?k+(ay|ey|ie)?|shore|aloud|no+h?|know|dont)(?!\\S)`,
  'gi',
);
const STAND_IN = 'something';

/** Gives one sentence with no punctuation inside it, so that a name that the model chose is never spoken alone. */
function sentenceFor(confirmation: Confirmation): string {
  const [first, ...rest] = confirmation.items;
  const gravest = rest.find(({ isGravest }) => isGravest) ?? first;
  const more = rest.length === 1 ? 'one more thing' : `${rest.length} more things`;
  const action = actionOf(gravest) + (rest.length > 0 ? ` and do ${more}` : '');
  switch (barToVoice(confirmation)) {
    case 'command':
    case 'message':
      return `Use the dialog if you want me to ${action}.`;
    case 'needs_reading':
      return `Read the dialog and answer there if you want me to ${action}.`;
    case undefined:
      return `Would you like me to ${action}?`;
  }
}

export function questionFor(confirmation: Confirmation): string {
  const { job } = confirmation;
  return `${job ? `Background job ${job.id} has a question. ` : ''}${sentenceFor(confirmation)}`;
}

function actionOf(item: Confirmation['items'][number] | undefined): string {
  const summary = item?.summary ?? '';
  if (item?.isCommand || /^Run\b.*:/.test(summary)) return 'run a command';
  if (item?.isMessage) return 'send a message';
  const action = shortened(plainWords(withNamesOnly(summary)))
    .replace(ANSWER, STAND_IN)
    .replace(new RegExp(`${STAND_IN}( ${STAND_IN})+`, 'g'), STAND_IN);
  if (action === '' || action.startsWith(STAND_IN)) return 'carry out what the dialog shows';
  return action.charAt(0).toLowerCase() + action.slice(1);
}

function withNamesOnly(summary: string): string {
  return (
    summary
      // A file that keeps its name is said to go to its new folder.
      .replace(/^(Move .*\/([^/]+) to ~?(?:\/.*)?)\/\2(?=,|$)/, '$1')
      .replace(/(?<!\S)~(?=[\s,]|$)/g, 'your home folder')
      .replace(FOLDERS, '')
  );
}

function plainWords(text: string): string[] {
  const words = speakable(text.normalize('NFKC').replace(/[<>[\]\\]/g, ' '))
    .replace(/\.(?=[\p{L}\p{N}])/gu, ' dot ')
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/gu, ' ')
    .replaceAll('’', "'")
    .match(/[\p{L}\p{M}\p{N}]+('\p{L}+)?/gu);
  return (words ?? []).map((word) => word.slice(0, LONGEST_WORD));
}

function shortened(words: string[]): string {
  if (words.length <= WORDS.most) return words.join(' ');
  return [...words.slice(0, WORDS.first), 'and so on', ...words.slice(-WORDS.last)].join(' ');
}
