import { abortable, compact, fullness, requestOf, tokensOf, type Compaction } from 'agent-harness';
import type { Log } from '../lib/log.ts';
import type { Master } from '../master/master.ts';
import type { ScreenLock } from '../platform/screen/lock.ts';
import type { MemorySearch } from '../services/memory/search.ts';
import type { CleanUp } from '../services/storage/clean-up.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import { HOUSEKEEPING } from '../store/journal.ts';
import type { UsageLog } from '../store/usage.ts';
import type { LiveConversation } from './live-conversation.ts';
import type { ModelChoice } from './model-choice.ts';

/** Compacting between turns at this share of the context keeps it from being needed during one. */
const COMPACT_AT = 0.6;
/** History always gets this share, since in a short context the prompt and tools alone come close to `COMPACT_AT`. */
const LEAST_HISTORY = 0.2;
/** An idle connection is closed after four seconds. */
const REWARM_MS = 3000;

export interface IdleWorkParts {
  settings: SettingsFile;
  master: Pick<
    Master,
    'models' | 'warmRecogniser' | 'hasRoutingEmbedder' | 'embedForRouting' | 'embedderWaitsForKey'
  >;
  choice: ModelChoice;
  live: LiveConversation;
  compaction: (quick: boolean) => Promise<Compaction>;
  search: MemorySearch;
  cleanUp: Pick<CleanUp, 'runWhenDue'>;
  usage: UsageLog;
  lock: ScreenLock;
  log: Log;
}

/** Does one piece of work at a time while nobody is waiting, and drops it as soon as somebody is. */
export class IdleWork {
  readonly #parts: IdleWorkParts;
  #abort = new AbortController();
  #running = Promise.resolve();
  #warmedAt = -Infinity;

  constructor(parts: IdleWorkParts) {
    this.#parts = parts;
  }

  /** Gets ready for a request that the user is still speaking. The model is left alone unless Jarvis `isFree`. */
  warm(isFree: boolean): void {
    const { settings, master, search } = this.#parts;
    if (performance.now() - this.#warmedAt < REWARM_MS) return;
    this.#warmedAt = performance.now();
    // The turn reports broken settings. Loading them now lets a corrected recogniser setting apply to this utterance.
    settings
      .load()
      .then(() =>
        Promise.all([
          master.warmRecogniser(),
          master.hasRoutingEmbedder && master.embedForRouting([]),
        ]),
      )
      .catch(() => undefined);
    if (isFree)
      this.#start((signal) =>
        Promise.all([this.#warmModel(signal), master.embedderWaitsForKey || search.warm(signal)]),
      );
  }

  /** Compacts a conversation that is filling up, brings the memory index up to date, and removes what has grown too old. */
  tidy(): void {
    // The clean-up needs no model, and stops by itself when there is other work.
    this.#parts.cleanUp.runWhenDue();
    this.#start((signal) =>
      this.#compact(signal).finally(async () => {
        signal.throwIfAborted();
        if (!this.#parts.master.embedderWaitsForKey) await this.#parts.search.catchUp(signal);
      }),
    );
  }

  /** Resolves once the work has stopped. */
  stop(): Promise<void> {
    this.#abort.abort();
    return this.#running;
  }

  #start(work: (signal: AbortSignal) => Promise<unknown>): void {
    const stopped = this.stop();
    const { signal } = (this.#abort = new AbortController());
    this.#running = stopped
      .then(async () => {
        // Broken settings may have been meant to name another model, or to be stricter.
        if (!signal.aborted) await this.#parts.settings.load();
        if (!signal.aborted) await work(signal);
      })
      .catch((error: unknown) => {
        if (!signal.aborted) this.#parts.log.warn({ err: error }, 'background work failed');
      });
  }

  /** Has the model evaluate the conversation so far. */
  async #warmModel(signal: AbortSignal): Promise<void> {
    const { master, choice, live, compaction } = this.#parts;
    if (choice.untoldRemoval || master.models.waitsForKey(choice.current)) return;
    const model = await abortable(master.models.order(choice.current)[0].open(), signal);
    if (!model.warm) return;
    const conversation = live.resume() ?? live.open(await compaction(true));
    await model.warm(requestOf(conversation, model, 0), signal);
  }

  async #compact(signal: AbortSignal): Promise<void> {
    const { settings, master, choice, live, compaction, usage, lock } = this.#parts;
    const conversation = live.loaded;
    if (!conversation || conversation.history().length <= 1) return;
    if (usage.leftToday(settings.current.limits.daily_tokens) <= 0) return;
    // No other model gets the conversation before the user has been told of it.
    if (choice.untoldRemoval) return;
    if (master.models.waitsForKey(choice.current)) return;
    const [candidate] = master.models.order(choice.current);
    const model = await abortable(candidate.open(), signal);
    const prompt = tokensOf({ ...requestOf(conversation, model, 0), messages: [] });
    const threshold = Math.max(COMPACT_AT, prompt / model.contextTokens + LEAST_HISTORY);
    if (fullness(conversation, model) < threshold || (await lock.isLocked())) return;
    const turn = HOUSEKEEPING;
    const onUsage = usage.record.bind(usage, turn, candidate.name);
    await compact(conversation, await compaction(false), { turn, model, signal, onUsage });
  }
}
