import { z } from 'zod';
import {
  contentWords,
  shareFound,
  time,
  type Card,
  type SkillContext,
} from '../../src/skills/api.ts';
import { eitherOf } from './saying.ts';

const MAX_SECONDS = 366 * 86_400;
const NOT_RUNNING =
  ' Jarvis isn\'t running in the background, so start it with "jarvis" or this will come late.';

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

/** Changes timers, alarms and reminders in a way that can be undone. */
export class Entries {
  readonly #timers: SkillContext['timers'];
  readonly #change;

  constructor({ timers, undo }: SkillContext) {
    this.#timers = timers;
    this.#change = undo.track<time.Entry | null>('timer', {
      read: (id) => timers.list().find((entry) => entry.id === id) ?? null,
      write: timers.set.bind(timers),
    });
  }

  of(...kinds: time.Entry['kind'][]): time.Entry[] {
    return this.#timers.list().filter(({ kind }) => kinds.includes(kind));
  }

  /** Gives a warning to add to the answer, or "". */
  async add(turn: string, fields: Omit<time.Entry, 'id'>): Promise<string> {
    const entry = { id: crypto.randomUUID(), ...fields };
    await this.#change({ turn, key: entry.id, to: entry, undone: `Cancelled the ${entry.kind}.` });
    return this.#timers.rings ? '' : NOT_RUNNING;
  }

  set(turn: string, entry: time.Entry, due: time.Entry['due'] | null): Promise<void> {
    return this.#change({
      turn,
      key: entry.id,
      to: due && { ...entry, due },
      undone: `Put the ${entry.kind} back as it was.`,
    });
  }

  timersCard(): Card | undefined {
    const now = this.#timers.now();
    const entries = this.of('timer').map((entry) => {
      const leftMs = time.msLeft(entry.due, now);
      return {
        name: time.nameOf(entry),
        leftMs,
        endsAt: entry.due.type === 'paused' ? undefined : now.ms + leftMs,
      };
    });
    return entries.length > 0 ? { kind: 'timers', title: 'Timers', entries } : undefined;
  }
}

/** Finds the entries that a loose name could mean. With no name, that is all of them. */
export function matching(
  entries: time.Entry[],
  name: string | undefined,
  describe: (entry: time.Entry) => string,
): time.Entry[] {
  const wanted = time.withDigits(name ?? '');
  const exact = entries.filter(({ label }) => wanted !== '' && time.withDigits(label) === wanted);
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

/** Gives the one entry that was found, or fails with the choices. `others` are offered when nothing was found. */
export function onlyOne(
  found: time.Entry[],
  others: time.Entry[],
  describe: (entry: time.Entry) => string,
  none: string,
): time.Entry {
  // Those that can't be told apart are as good as one.
  const [first] = found;
  if (first && new Set(found.map(describe)).size === 1) return first;
  if (others.length === 0) throw new Error(none);
  const names = eitherOf((first ? found : others).map((entry) => `the ${describe(entry)}`));
  throw new Error(
    first ? `Which one: ${names}?` : `None has that name or time. Do you mean ${names}?`,
  );
}

export const isTrusted = (...entries: time.Entry[]): boolean =>
  !entries.some(({ untrusted }) => untrusted);
