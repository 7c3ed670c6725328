import type { Action, Command, Language } from './language.ts';
import { followsOn, headOf, Phrases, textFrom, type Word } from './words.ts';

/** An utterance is read into pieces. A command keeps the marks that the recogniser wrote round it. */
export type Piece = ({ type: 'word' } & Word) | (Action & Pick<Word, 'opening' | 'closing'>);

const CONTEXT_WORDS = 6;
const tables = new WeakMap<Language, Phrases<Command>>();

export function commandsOf(language: Language): Phrases<Command> {
  const table =
    tables.get(language) ??
    new Phrases(
      language.commands.flatMap((command) =>
        [...command.say, ...(command.heardAs ?? [])].map((phrase) => [phrase, command] as const),
      ),
    );
  tables.set(language, table);
  return table;
}

/** Drops the word "literal", and shields the phrase after it from every rule. `endOfPhrase` finds such a phrase. */
export function markLiterals(
  words: readonly Word[],
  language: Language,
  endOfPhrase: (start: number) => number | undefined,
): Word[] {
  const result: Word[] = [];
  let shieldedUntil = 0;
  for (const [index, word] of words.entries()) {
    if (index < shieldedUntil) {
      const wasFirst =
        language.literal.includes(words[index - 1]?.lower ?? '') && words[index - 1]?.isFirst;
      result.push({ ...word, lower: '', isFirst: word.isFirst || wasFirst === true });
      continue;
    }
    const isEscape =
      language.literal.includes(word.lower) &&
      /^[,:]?$/.test(word.closing) &&
      !language.beforeNoun.test(`${textBefore(words, index, 0)} ${word.text}`);
    const end = isEscape ? endOfPhrase(index + 1) : undefined;
    if (end === undefined) result.push(word);
    else shieldedUntil = end;
  }
  return result;
}

/** Tells the commands from the same words in an ordinary sentence. */
export function findCommands(words: readonly Word[], language: Language): Piece[] {
  const commands = commandsOf(language);
  const pieces: Piece[] = [];
  let next = 0;
  let clauseStart = 0;
  for (const [start, word] of words.entries()) {
    if (start < next) continue;
    const parted = partedByCommas(words, start, commands);
    const isParted =
      parted && isCommand(parted.value, { words, start, end: parted.end, clauseStart }, language);
    const found = isParted ? parted : commands.at(words, start);
    next = found?.end ?? start + 1;
    if (found && isCommand(found.value, { words, start, end: next, clauseStart }, language)) {
      const closing = words[next - 1]?.closing ?? '';
      pieces.push({ ...found.value.action, opening: word.opening, closing });
      clauseStart = next;
    } else
      pieces.push(...words.slice(start, next).map((each) => ({ type: 'word' as const, ...each })));
  }
  return pieces;
}

/** Finds a command that the recogniser took for a list, as in "dot, dot, dot" and "point, virgule". */
function partedByCommas(
  words: readonly Word[],
  start: number,
  commands: Phrases<Command>,
): { value: Command; end: number } | undefined {
  const [first, second] = [words[start], words[start + 1]];
  if (first?.closing !== ',') return undefined;
  if (first.lower !== second?.lower && !commands.at(words, start)) return undefined;
  const joined = words
    .slice(start, start + CONTEXT_WORDS)
    .map((word) => ({ ...word, closing: word.closing.replace(',', '') }));
  const found = commands.at(joined, 0);
  return found && { ...found, end: start + found.end };
}

interface Place {
  words: readonly Word[];
  start: number;
  end: number;
  /** This is where the last command ended. */
  clauseStart: number;
}

function isCommand(command: Command, place: Place, language: Language): boolean {
  const { words, start, end, clauseStart } = place;
  const { type } = command.action;
  const before = textBefore(words, start, clauseStart);
  const nextCommand = commandsOf(language).at(words, end);
  const after = nextCommand ? '' : textFrom(words, end);

  if (command.wordAfter?.test(before)) return false;
  if (type === 'stop') return end === words.length && !words[end - 1]?.closing.includes('?');
  if (type === 'scratch') return after === '' || startsAfresh(place, language);
  // In "Thanks for that comma it helped", "that" needs no noun.
  const endsClause =
    type === 'mark' &&
    !command.doubtfulAfter &&
    language.endsInPronoun?.test(before) &&
    (after === '' || startsClause(words[end], language));
  if (!endsClause && needsNoun(before, language) && !closesOpenPair(command, place, language))
    return false;
  // A capital after the command shows that the recogniser, too, heard a new sentence there.
  const isBeforeCapital = !language.capitals.forNouns && /^\p{Lu}/u.test(after);
  if (!isBeforeCapital && command.wordBefore?.test(after)) return false;
  if (command.needsPause)
    return (before === '' && after === '') || (type === 'open' && isClosedLater(place, language));
  if (!command.doubtfulAfter || isBeforeCapital) return true;
  return endsSentence(command.doubtfulAfter.test(before), place, language);
}

/** Decides on a word such as "period", which is a noun as often as it is a command. `isDoubtful` says that an article is near. */
function endsSentence(isDoubtful: boolean, place: Place, language: Language): boolean {
  const { words, start, end } = place;
  const nextCommand = commandsOf(language).at(words, end);
  if (nextCommand || !followsOn(words, end)) {
    const goesOn =
      words[end - 1]?.closing === ',' && !nextCommand && /^\p{Ll}/u.test(words[end]?.text ?? '');
    return !(isDoubtful && goesOn) || hasOtherCommand(place, language);
  }
  if (start > 0 && !followsOn(words, start)) return true;
  const { neverFirst, prepositions, subordinators, verbs } = language.grammar;
  const mayGoOn = [neverFirst, prepositions, subordinators, verbs].some((list) =>
    list.has(words[end]?.lower ?? ''),
  );
  if (startsClause(words[end], language)) return !(isDoubtful && mayGoOn);
  return !isDoubtful && hasOtherCommand(place, language);
}

/** Tells whether the words after "scratch that" are a new try, and not its object as in "scratch that itch". */
function startsAfresh({ words, start, end, clauseStart }: Place, language: Language): boolean {
  const next = words[end];
  const isRepeated = words
    .slice(clauseStart, start)
    .some(({ isFirst, lower }) => isFirst && lower === next?.lower);
  if (start === clauseStart || !followsOn(words, start))
    return startsClause(next, language) || isRepeated;
  const before = words.slice(Math.max(clauseStart, start - 2), start);
  const isNoun = before.some(({ text }) => language.beforeNoun.test(text));
  return isRepeated || (!isNoun && language.grammar.subjects.has(headOf(next?.lower ?? '')));
}

/** Gives the few words before `start`, back to the last mark or command. */
function textBefore(words: readonly Word[], start: number, clauseStart: number): string {
  const earliest = Math.max(clauseStart, start - CONTEXT_WORDS);
  let from = start;
  while (from > earliest && followsOn(words, from)) from--;
  return words
    .slice(from, start)
    .map(({ text }) => text.replaceAll('’', "'"))
    .join(' ');
}

/** The "A" of "plan A" is no article. */
function needsNoun(before: string, language: Language): boolean {
  return (
    language.beforeNoun.test(before) && !/ A$|(?:[Pp]lan|[Oo]ption|[Vv]itamin) a$/.test(before)
  );
}

function startsClause(word: Word | undefined, { grammar }: Language): boolean {
  const lower = headOf(word?.lower ?? '');
  return grammar.subjects.has(lower) || grammar.openers.has(lower);
}

function commandsIn(
  words: readonly Word[],
  from: number,
  to: number,
  language: Language,
): Command[] {
  return words
    .slice(from, to)
    .flatMap((_, index) => commandsOf(language).at(words, from + index)?.value ?? []);
}

const NEARBY_WORDS = 60;

function hasOtherCommand({ words, end, clauseStart }: Place, language: Language): boolean {
  return (
    clauseStart > 0 ||
    commandsIn(words, end, end + NEARBY_WORDS, language).some(
      ({ action }) => action.type === 'mark' || action.type === 'break',
    )
  );
}

function isClosedLater({ words, end }: Place, language: Language): boolean {
  return commandsIn(words, end, end + NEARBY_WORDS, language).some(
    ({ action }) => action.type === 'close' && action.text === language.quotes[1],
  );
}

/** Any word may be the last one inside brackets or quotes, as in "open bracket a close bracket". */
function closesOpenPair({ action }: Command, { words, start }: Place, language: Language): boolean {
  return (
    action.type === 'close' &&
    commandsIn(words, Math.max(0, start - NEARBY_WORDS), start, language).some(
      (earlier) => earlier.action.type === 'open',
    )
  );
}
