import { z } from 'zod';
import {
  contentWords,
  eitherOf,
  shareFound,
  time,
  ToolQuestion,
  type Card,
  type SkillContext,
} from '../../src/skills/api.ts';

const MAX_SECONDS = 366 * 86_400;
const NOT_RUNNING =
  ' Jarvis isn\'t running in the background, so this won\'t ring until you start it with "jarvis".';

export const COMMON = {
  permission: 'writes_local',
  timeoutMs: 5000,
  trusted: true,
  echoes: false,
} as const;
export const Duration = z.string().max(100).describe('In words, such as "1 hour 30 minutes"');
export const Name = z.string().trim().max(500);

export function secondsIn(duration: string): number {
  const seconds = time.parseDuration(duration);
  if (!seconds || seconds > MAX_SECONDS)
    throw new Error(
      `"${duration}" is not a duration from a second to a year. Give its unit, as in "90 seconds".`,
    );
  return seconds;
}

/** Gives words such as "the timer" or "3 alarms and reminders". */
export function sayKinds(entries: Pick<time.Entry, 'kind'>[]): string {
  const kinds = [...new Set(entries.map(({ kind }) => kind))].sort();
  return entries.length > 1 ? `${entries.length} ${kinds.join('s and ')}s` : `the ${kinds.join()}`;
}

/** Changes timers, alarms and reminders in a way that can be undone. */
export class Entries {
  readonly #timers: SkillContext['timers'];
  readonly #change;

  constructor({ timers, undo }: SkillContext) {
    this.#timers = timers;
    const read = (id: string): time.Entry | null =>
      timers.list().find((entry) => entry.id === id) ?? null;
    this.#change = undo.track<time.Entry | null>('timer', {
      read,
      readAtOnce: read,
      write: timers.set.bind(timers),
    });
  }

  of(...kinds: time.Entry['kind'][]): time.Entry[] {
    return this.#timers.list().filter(({ kind }) => kinds.includes(kind));
  }

  /** Gives a warning to add to the answer, or "". */
  async add(turn: string, ...added: Omit<time.Entry, 'id'>[]): Promise<string> {
    for (const fields of added) {
      const entry = { id: crypto.randomUUID(), ...fields };
      await this.#change({
        turn,
        key: entry.id,
        to: entry,
        undone: `Cancelled ${sayKinds(added)}.`,
      });
    }
    return this.#timers.rings ? '' : NOT_RUNNING;
  }

  set(turn: string, entry: time.Entry, due: time.Entry['due']): Promise<void> {
    return this.#change({
      turn,
      key: entry.id,
      to: { ...entry, due },
      undone: `Put the ${entry.kind} back as it was.`,
    });
  }

  async cancel(turn: string, cancelled: time.Entry[]): Promise<void> {
    const undone = `Put ${sayKinds(cancelled)} back.`;
    for (const { id } of cancelled) await this.#change({ turn, key: id, to: null, undone });
  }

  /** With no timer left the card is empty, which takes the place of an earlier one. */
  timersCard(): Card {
    const now = this.#timers.now();
    const entries = this.of('timer').map((entry) => {
      const leftMs = time.msLeft(entry.due, now);
      return {
        id: entry.id,
        name: time.nameOf(entry),
        leftMs,
        totalMs: entry.due.type === 'wall' ? undefined : Math.max(leftMs, entry.due.seconds * 1000),
        endsAt: entry.due.type === 'paused' ? undefined : now.ms + leftMs,
      };
    });
    return { kind: 'timers', title: 'Timers', entries };
  }
}

/** Finds the entries that a loose name could mean. With no name, that is all of them. */
export function matching(
  entries: time.Entry[],
  name: string | undefined,
  describe: (entry: time.Entry) => string,
): time.Entry[] {
  const wanted = time.withDigits(name ?? '');
  const exact = entries.filter(
    (entry) =>
      wanted !== '' && [entry.label, describe(entry)].map(time.withDigits).includes(wanted),
  );
  const seconds = time.parseDuration(wanted.replace(/ ?timer$/, ''));
  // "7 am" becomes one word, which "7:00 PM" and "7:30 AM" don't have.
  const joined = (text: string): string =>
    time.withDigits(text).replace(/(\d)(?::00)? ?([ap])\.?m\b/g, '$1$2m');
  const close = entries.filter((entry) => {
    if (seconds && entry.due.type !== 'wall') return entry.due.seconds === seconds;
    return (
      contentWords(wanted).length === 0 ||
      shareFound(joined(wanted), `${describe(entry)} ${joined(describe(entry))}`) === 1
    );
  });
  return exact.length > 0 ? exact : close;
}

/** Says how to ask which entry was meant, and what to call the tool with for each answer. */
export interface Asking {
  describe: (entry: time.Entry) => string;
  inputFor: (entry: time.Entry) => Record<string, unknown>;
  /** This is left out when the tool takes only one entry at a time. */
  inputForAll?: Record<string, unknown>;
  /** This sentence says that nothing was found. */
  none: string;
}

/** Gives the one entry that was found, or asks which is meant. `others` are offered when nothing was found. */
export function onlyOne(
  found: time.Entry[],
  others: time.Entry[],
  { describe, inputFor, inputForAll, none }: Asking,
): time.Entry {
  // Those that can't be told apart are as good as one.
  const [first] = found;
  if (first && new Set(found.map(describe)).size === 1) return first;
  if (!first && others.length === 0) throw new Error(none);
  const offered = new Map((first ? found : others).map((entry) => [describe(entry), entry]));
  const choices = Array.from(offered, ([label, entry]) => ({ label, input: inputFor(entry) }));
  const names = eitherOf(choices.map(({ label }) => `the ${label}`));
  if (!first) throw new ToolQuestion(`${none} Do you mean ${names}?`, choices);
  const all = inputForAll ? [{ label: 'all', input: inputForAll, isAll: true }] : [];
  throw new ToolQuestion(`Which one: ${names}?`, [...choices, ...all]);
}

export const isTrusted = (...entries: time.Entry[]): boolean =>
  !entries.some(({ untrusted }) => untrusted);
