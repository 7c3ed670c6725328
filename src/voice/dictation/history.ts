import { z } from 'zod';
import { attempt } from '../../lib/errors.ts';
import { RecentDictation } from '../../protocol/dictation.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Facts } from '../../store/facts.ts';

const MAX_ENTRIES = 20;
const MAX_CHARACTERS = 100_000;

/** Keeps the latest dictations, so that they can be copied or typed again. */
export class DictationHistory {
  readonly #facts: Facts;
  readonly #settings: { readonly current: Settings };
  /** With the history off, the last text that couldn't be typed is still held, but only in memory. */
  #untyped: RecentDictation | undefined;

  constructor(facts: Facts, settings: { readonly current: Settings }) {
    this.#facts = facts;
    this.#settings = settings;
  }

  /** The newest comes first. */
  list(): RecentDictation[] {
    if (!this.#isOn) return this.#untyped ? [this.#untyped] : [];
    const stored = this.#facts.get('dictations') ?? '[]';
    return attempt(() => z.array(RecentDictation).parse(JSON.parse(stored))) ?? [];
  }

  /** Replaces the entry with this id. Empty text removes it. */
  save(id: string, text: string, wasTyped = true): void {
    const entry = { id, at: new Date().toISOString(), text: text.trim().slice(-MAX_CHARACTERS) };
    if (!this.#isOn) {
      if (!wasTyped) this.#untyped = entry;
      return;
    }
    const others = this.list().filter((other) => other.id !== id);
    const entries = (entry.text ? [entry, ...others] : others).slice(0, MAX_ENTRIES);
    // A full disk mustn't stop the typing.
    attempt(() => {
      this.#facts.set('dictations', JSON.stringify(entries));
    });
  }

  clear(): void {
    this.#untyped = undefined;
    this.#facts.clear('dictations');
  }

  /** Turning the history off erases it. */
  followSettings(): void {
    if (!this.#isOn && this.#facts.get('dictations') !== undefined) this.#facts.clear('dictations');
  }

  get #isOn(): boolean {
    return this.#settings.current.dictation.history;
  }
}
