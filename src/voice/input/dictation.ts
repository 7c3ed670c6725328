import { explain } from '../../lib/errors.ts';
import type { Desktop } from '../../platform/desktop.ts';
import type { AssistantEvent } from '../../protocol/events.ts';

/** The lock is watched in stretches, so that the watch ends soon after dictation has. */
const WATCH_MS = 5000;
const ON_CLIPBOARD = "I can't type here, so it is on the clipboard. Paste it with Ctrl+V.";

export interface DictationParts {
  keyboard: Desktop['keyboard'];
  lock: Desktop['lock'];
  isOn: () => boolean;
  onLocked: () => void;
  emit: (event: AssistantEvent) => void;
}

/** Types what the user dictates, in order, and never into a locked screen. */
export class Dictation {
  readonly #parts: DictationParts;
  #stopped = new AbortController();
  #typing = Promise.resolve();

  constructor(parts: DictationParts) {
    this.#parts = parts;
  }

  start(): void {
    this.stop();
    this.#stopped = new AbortController();
    void this.#watchLock(this.#stopped.signal);
  }

  /** Drops whatever has yet to be typed. */
  stop(): void {
    this.#stopped.abort();
  }

  type(text: string): void {
    const { signal } = this.#stopped;
    this.#typing = this.#typing.then(() => this.#type(text, signal));
  }

  async #type(text: string, signal: AbortSignal): Promise<void> {
    const { keyboard, lock, emit } = this.#parts;
    try {
      if (signal.aborted || (await lock.isLocked())) return;
      emit({ type: 'partial', text });
      if ((await keyboard.type(`${text} `)) !== 'typed')
        emit({ type: 'notice', level: 'info', text: ON_CLIPBOARD });
    } catch (error) {
      emit({ type: 'notice', level: 'problem', text: explain(error) });
    }
  }

  async #watchLock(signal: AbortSignal): Promise<void> {
    const { lock, isOn, onLocked } = this.#parts;
    while (!signal.aborted && isOn()) {
      const stretch = AbortSignal.any([signal, AbortSignal.timeout(WATCH_MS)]);
      await lock.until(true, stretch).then(onLocked, () => undefined);
    }
  }
}
