import { isWithin } from '../lib/places.ts';
import { isThere } from '../lib/files/trees.ts';
import type { Conversations } from './conversations.ts';
import type { Facts } from './facts.ts';
import { HOUSEKEEPING, type FileEvent, type Journal } from './journal.ts';
import { lostUntrustedMessages } from './untrusted-marks.ts';

export type Author = 'user' | 'jarvis' | 'jarvis after untrusted text';

/** An arrival is a file that Jarvis wrote at a path, or moved there. */
export interface Arrival {
  path: string;
  from: string | undefined;
  afterUntrusted: () => boolean;
}

const rebased = (path: string, from: string, to: string): string => to + path.slice(from.length);

/** Knows what Jarvis has done to files, over all conversations. */
export class FileHistory {
  readonly #journal: Journal;
  readonly #conversations: Conversations;
  readonly #facts: Facts;
  /** The oldest event comes first. The journal only grows, so each row is read once. */
  readonly #read: FileEvent[] = [];

  constructor(journal: Journal, conversations: Conversations, facts: Facts) {
    this.#journal = journal;
    this.#conversations = conversations;
    this.#facts = facts;
  }

  /** Tells who may have written a file, even if it has been moved since. */
  authorOf(path: string): Author {
    // A move may have been undone, so the file is looked for under each of its names.
    const names = new Set([path]);
    let author: Author = 'user';
    for (const event of this.#events().toReversed()) {
      const { change } = event;
      if ('from' in change)
        for (const name of [...names].filter((one) => isWithin(one, change.to)))
          names.add(rebased(name, change.to, change.from));
      if (change.kind !== 'write' || !names.has(change.path)) continue;
      if (this.#afterUntrusted(event)) return 'jarvis after untrusted text';
      author = 'jarvis';
    }
    return author;
  }

  /** Tells whether Jarvis has neither written the file after untrusted text, nor moved or copied it there from elsewhere. */
  holdsOnlyUsersText(path: string): boolean {
    const wasBrought = this.#events().some(
      ({ change }) => 'from' in change && isWithin(path, change.to),
    );
    return !wasBrought && this.authorOf(path) !== 'jarvis after untrusted text';
  }

  /** Finds the file that Jarvis moved away from this path, unless it is the one that is now `arriving`. */
  async movedAside(path: string, arriving?: string): Promise<string | undefined> {
    const events = this.#events();
    let place = path;
    for (let at = events.length - 1; at >= 0; at--) {
      const change = events[at]?.change;
      if (change?.kind === 'trash' && isWithin(place, change.path)) return undefined;
      if (change?.kind !== 'move') continue;
      if (isWithin(place, change.from) && !this.#isDraft(place, events.slice(0, at))) {
        const stops = stopsOf(place, events.slice(at));
        if (arriving !== undefined && stops.includes(arriving)) return undefined;
        for (const stop of stops.toReversed())
          if (await isThere(stop).catch(() => true)) return stop;
      }
      // The gap that a file left moves along with its folder.
      if (place !== change.to && isWithin(place, change.to))
        place = rebased(place, change.to, change.from);
    }
    return undefined;
  }

  arrivalsSince(time: number): Arrival[] {
    return this.#events().flatMap((event): Arrival[] => {
      const { change, at } = event;
      if (at < time || change.kind === 'trash') return [];
      const afterUntrusted = (): boolean => this.#afterUntrusted(event);
      const path = change.kind === 'write' ? change.path : change.to;
      return [{ path, from: change.kind === 'move' ? change.from : undefined, afterUntrusted }];
    });
  }

  /** Tells whether what a turn did is known to be free of anyone else's text. */
  wasTrusted(turn: string, until?: number): boolean {
    return this.#conversations.wasTrusted(turn, until) && !lostUntrustedMessages(this.#facts, turn);
  }

  isInLiveConversation(turn: string): boolean {
    const live = this.#facts.get('conversation');
    // Compaction is part of many conversations, so its first message depends on which have been deleted.
    if (turn === HOUSEKEEPING) return false;
    return live !== undefined && this.#conversations.ofTurn(turn) === live;
  }

  /** Tells whether Jarvis itself created the file, in the conversation that is going on. */
  #isDraft(path: string, before: FileEvent[]): boolean {
    const last = before.findLast(({ change }) =>
      'from' in change
        ? isWithin(path, change.to) || isWithin(path, change.from)
        : change.path === path && (change.kind === 'trash' || change.earlier === null),
    );
    return last?.change.kind === 'write' && this.isInLiveConversation(last.turn);
  }

  #afterUntrusted({ turn, at }: FileEvent): boolean {
    return !this.wasTrusted(turn, at);
  }

  #events(): FileEvent[] {
    for (const event of this.#journal.fileEventsAfter(this.#read.at(-1)?.seq ?? 0))
      this.#read.push(event);
    return this.#read;
  }
}

/** Lists each place that a file was moved to. Undo may have taken it back to any of them. */
function stopsOf(path: string, events: FileEvent[]): string[] {
  const stops = new Set<string>();
  for (const [at, { change }] of events.entries()) {
    if (change.kind !== 'move') continue;
    for (const place of at === 0 ? [path] : [...stops])
      if (isWithin(place, change.from)) stops.add(rebased(place, change.from, change.to));
  }
  return [...stops];
}
