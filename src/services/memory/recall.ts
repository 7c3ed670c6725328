import { renderUserPart, type Message, type Section, type UserPart } from 'agent-harness';
import type { Recollection } from '../../protocol/queries.ts';
import type { Conversations } from '../../store/conversations.ts';
import { shortenForSmallModel } from '../workspace/prompt.ts';
import { IS_NEWER, JARVIS_SAID } from './best-note.ts';
import type { Found, IndexDb } from './index-db.ts';
import { isStanding } from './memory-files.ts';
import type { MemorySearch } from './search.ts';
import { areasOf, isMark, FAMILY_SAFETY, OWN_HOME, OWN_SAFETY, topicsOf } from './topics.ts';
import { byAge, type Thread, type Updates } from './updates.ts';
import { aboutSamePerson, isErrand, isQuestion, shareOf, stemsOf } from './wording.ts';

export interface RecallParts {
  search: MemorySearch;
  index: IndexDb;
  updates: Updates;
  conversations: Pick<Conversations, 'startOf' | 'startOfTurn'>;
}

/** Holds what the model is sent besides the request. */
export interface Context {
  conversation: string;
  system: readonly Section[];
  history: readonly Message[];
  /** The history is about to give way to a summary. */
  afresh: boolean;
}

const SEARCH = { count: 8, patienceMs: 20_000, backlog: 2000 };
/** Recall comes before each answer, so it may not take long. */
const RECALL = { count: 20, patienceMs: 3000, backlog: 32 };
const RECALLED = 4;
const OTHER_PERSON_RANKS = 20;
const RELEVANT = 0.33;
/** A lasting fact would be in the prompt if there were room, so it needs less. */
const RELEVANT_IF_LASTING = 0.22;
/** The embedder may not know a script without spaces, so there this share of the request's words is enough. */
const RELEVANT_SHARE = 0.1;
/** This many facts that matter for safety come with any request: the user's own, and their family's. */
const SAFETY = [
  { mark: OWN_SAFETY, count: 8 },
  { mark: FAMILY_SAFETY, count: 3 },
];
const SAFETY_CANDIDATES = 200;
const PROMPT_LINES = 40;

/** Chooses the memories that the model gets. None comes without the newer ones that may have replaced it. */
export class Recall {
  readonly #parts: RecallParts;

  constructor(parts: RecallParts) {
    this.#parts = parts;
  }

  async search(query: string, signal: AbortSignal, exceptTurn?: string): Promise<Recollection[]> {
    const { search, updates, conversations } = this.#parts;
    const from = exceptTurn === undefined ? Infinity : conversations.startOfTurn(exceptTurn);
    const accept = ({ message }: Found): boolean => (message ?? 0) < from;
    const found = await search.search(query, { ...SEARCH, signal, accept });
    return withoutRepeats(updates.threadsOf(found)).flatMap(recollectionsOf);
  }

  /** Gives the few memories that bear on a request, as parts to append to it. */
  async forRequest(request: string, context: Context, signal: AbortSignal): Promise<UserPart[]> {
    const { search, updates, conversations } = this.#parts;
    const live = conversations.startOf(context.conversation);
    if (!(await search.knowsMoreThan(live))) return [];
    const parts = context.history.flatMap((one) => (one.role === 'user' ? one.content : []));
    const known = (context.afresh ? [] : parts)
      .filter((part) => part.type !== 'note' || !part.section)
      .map(renderUserPart)
      .join('\n');
    // Any model may end up answering, so only what a small one is shown counts as seen.
    const seen = [known, ...context.system.map(shortenForSmallModel)]
      .join('\n')
      .replaceAll('**', '');
    const isUnseen = ({ text }: Found): boolean => !seen.includes(text.replaceAll('**', ''));
    // The user's old questions and errands match their new ones best, and tell nothing. Old answers only repeat the rest.
    const accept = (entry: Found): boolean => {
      const { source, text, message, similarity = 1, unspacedShare = 0 } = entry;
      return (
        (similarity >= RELEVANT ||
          unspacedShare >= RELEVANT_SHARE ||
          (similarity >= RELEVANT_IF_LASTING && isStanding(source) && isUnseen(entry))) &&
        (message ?? 0) < live &&
        source !== 'assistant' &&
        !(source === 'user' && (isQuestion(text) || isErrand(text))) &&
        !known.includes(text)
      );
    };
    const options = { ...RECALL, signal, accept };
    const { found: near, vector } = await search.searchWithVector(request, options);
    // Many notes on where other people work mustn't crowd out the one on where the user does.
    const weightOf = ({ text }: Found, rank: number): number =>
      rank + (aboutSamePerson(request, text) ? 0 : OTHER_PERSON_RANKS);
    const found = near
      .map((entry, rank) => ({ entry, weight: rank === 0 ? 0 : weightOf(entry, rank) }))
      .sort((a, b) => a.weight - b.weight)
      .slice(0, RECALLED)
      .map(({ entry }) => entry);

    const summaries = parts.flatMap((part) => (part.type === 'summary' ? part.text : []));
    // A summary may still tell of a fact that has since been replaced.
    const topics = [...areasOf(request), ...summaries.flatMap((text) => topicsOf(text))];
    const unasked = [...this.#lastWordOn(topics), ...this.#essentials(vector)].filter(isUnseen);
    const threads = [
      ...updates.threadsOf([...found, ...unasked]),
      ...this.#inPrompt(context.system).filter(({ newer }) => newer.some(isUnseen)),
    ];
    return partsOf(withoutRepeats(threads));
  }

  /** Where the user lives and what could harm them bear on requests that share no word or meaning with them. */
  #essentials(request: Int8Array | undefined): Found[] {
    const { index } = this.#parts;
    const marked = (mark: string): Found[] =>
      index
        .read(index.onTopic(mark, SAFETY_CANDIDATES), request)
        .filter(({ text, message }) => !message || /\b(?:I|my|we|our)\b/i.test(text));
    const weightOf = ({ text, message, similarity = 0 }: Found): number =>
      similarity + (/allerg|anaphyla/i.test(text) ? 0.2 : 0) - (message ? 0.3 : 0);
    const safety = SAFETY.flatMap(({ mark, count }) => {
      const all = marked(mark).sort((a, b) => weightOf(b) - weightOf(a) || b.id - a.id);
      const notes = all.filter(({ message }) => !message).map(({ text }) => stemsOf(text));
      const isNoted = (stems: readonly string[]): boolean =>
        notes.some((note) => shareOf(note, stems) === 1);
      return all.filter(({ text, message }) => !message || !isNoted(stemsOf(text))).slice(0, count);
    });
    const homes = marked(OWN_HOME).sort(byAge);
    const notes = homes.filter(({ message }) => !message);
    // A plain "lives in" is the surest, and whatever came after it comes along.
    const home = notes.findLast(({ text }) => /\bliv(?:es?|ing) in\b/i.test(text));
    return [home ?? notes.at(-1) ?? homes.at(-1) ?? [], safety].flat();
  }

  /** Gives the newest note on each topic. */
  #lastWordOn(topics: string[]): Found[] {
    const { index } = this.#parts;
    return [...new Set(topics)]
      .filter((topic) => !isMark(topic))
      .flatMap((topic) =>
        index
          .read(index.onTopic(topic, PROMPT_LINES), undefined)
          .filter(({ message }) => !message)
          .sort(byAge)
          .slice(-1),
      );
  }

  /** Finds the lines of the prompt that something outside their own file may have replaced. */
  #inPrompt(system: readonly Section[]): Thread[] {
    const { index, updates } = this.#parts;
    const shown = (ids: number[]): Found[] =>
      index
        .read(ids, undefined)
        .filter(({ source, text }) =>
          system.some((one) => one.key === source && one.text.includes(text)),
        );
    return [
      ...updates.threadsOf(shown(index.inFile('USER.md', PROMPT_LINES))),
      ...updates.threadsOf(shown(index.changedElsewhere('MEMORY.md', PROMPT_LINES)), {
        surest: true,
      }),
    ];
  }
}

/** An entry that comes along with an older one isn't listed again. */
function withoutRepeats(threads: Thread[]): Thread[] {
  return threads.reduce<Thread[]>((kept, thread) => {
    const isIn = ({ entry, newer }: Thread, other: Thread): boolean => {
      const all = [other.entry, ...other.newer];
      return [entry, ...newer].every((one) =>
        all.some(({ id, text }) => id === one.id || text === one.text),
      );
    };
    return kept.some((other) => isIn(thread, other)) ? kept : [...kept, thread];
  }, []);
}

function partsOf(threads: Thread[]): UserPart[] {
  return [false, true].flatMap((untrusted): UserPart[] => {
    const lines = threads
      .filter(({ entry }) => entry.untrusted === untrusted)
      .flatMap(recollectionsOf)
      .map(({ source, text }) => `- ${text} (${source})`);
    if (lines.length === 0) return [];
    const text = `Memories that may bear on this (where two disagree, the newer is right):\n${lines.join('\n')}`;
    return [untrusted ? { type: 'attachment', text, written: true } : { type: 'note', text }];
  });
}

function recollectionsOf({ entry, newer }: Thread): Recollection[] {
  return [entry, ...newer].map(({ source, day, text, untrusted }, at) => {
    const said = source === 'user' ? 'the user said' : JARVIS_SAID;
    const origin = day ? `${said} this on ${day}` : source;
    const age = at === 0 ? '' : IS_NEWER;
    return { text, untrusted, source: origin + age };
  });
}
