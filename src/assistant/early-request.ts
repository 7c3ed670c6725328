import { addAbortListener } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { Completion, Model, ModelRequest, Usage } from 'agent-harness';
import type { Now } from '../services/time/clock.ts';

export interface PlannedRequest {
  name: string;
  model: Model;
  request: ModelRequest;
}

export interface EarlyRequestParts {
  now: Now;
  /** Works out what a turn would send, and changes nothing. It gives nothing where the request must wait. */
  plan: (signal: AbortSignal) => Promise<PlannedRequest | undefined>;
  /** It was sent and not used. The tokens are known only if the answer was complete by then. */
  onWasted: (name: string, usage: Usage | undefined) => void;
}

interface Sent extends PlannedRequest {
  completion: Promise<Completion>;
}

/**
 * Sends a request to the model in a pause, before it is known that the user has finished. The answer is only held
 * here, and a turn gets it only if it goes on to make the very same request.
 */
export class EarlyRequest {
  /** The turn gives the model this time too, or a new minute would make its request a different one. */
  readonly now: Now;
  readonly #abort = new AbortController();
  readonly #onWasted: EarlyRequestParts['onWasted'];
  #sending: Promise<Sent | undefined> | undefined;
  #text = '';
  #onText = (text: string): void => {
    this.#text += text;
  };

  constructor({ now, plan, onWasted }: EarlyRequestParts) {
    this.now = now;
    this.#onWasted = onWasted;
    // The turn meets the same fault, and reports it.
    this.#sending = plan(this.#abort.signal).then(this.#send.bind(this), () => undefined);
  }

  /** Wraps the model with this name, so that its first request can be answered from here. */
  answering(name: string, model: Model): Model {
    return {
      ...model,
      complete: async (request, { signal, onText }) => {
        const sent = await this.#sending;
        if (sent?.name !== name || !isDeepStrictEqual(sent.request, request)) {
          this.drop();
          return model.complete(request, { signal, onText });
        }
        this.#sending = undefined;
        using _listener = addAbortListener(signal, () => {
          this.#abort.abort();
        });
        this.#onText = onText;
        if (this.#text !== '') onText(this.#text);
        return await sent.completion;
      },
    };
  }

  /** It does nothing once a turn has taken the answer. */
  drop(): void {
    const sending = this.#sending;
    if (!sending) return;
    this.#sending = undefined;
    this.#abort.abort();
    void sending.then(async (sent) => {
      if (sent) this.#onWasted(sent.name, (await sent.completion.catch(() => undefined))?.usage);
    });
  }

  #send(planned: PlannedRequest | undefined): Sent | undefined {
    const { signal } = this.#abort;
    if (!planned || signal.aborted) return undefined;
    const completion = planned.model.complete(planned.request, {
      signal,
      onText: (text) => {
        this.#onText(text);
      },
    });
    // It may fail before a turn is waiting for it.
    completion.catch(() => undefined);
    return { ...planned, completion };
  }
}
