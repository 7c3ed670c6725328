import type { Master } from '../master/master.ts';
import type { Confirm } from '../policy/gate.ts';
import type { Source, State } from '../protocol/events.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import { Problem } from '../system/errors.ts';
import type { Log } from '../system/log.ts';
import { checkRequest, checkText } from './check-request.ts';
import type { EventStream } from './event-stream.ts';
import type { HarnessBridge } from './harness-bridge.ts';
import { Status } from './status.ts';
import { TurnQueue } from './turn-queue.ts';
import { takeTurn, type TurnParts } from './turn.ts';
import { Voice, type Audio } from './voice.ts';

export interface AssistantParts {
  bridge: HarnessBridge;
  master: Master;
  events: EventStream;
  log: Log;
  confirm: Confirm | undefined;
  audio: Audio | undefined;
}

/** What the shell, D-Bus and the command line can ask of Jarvis. None of it approves anything. */
export class Assistant {
  readonly events: EventStream;
  readonly #status = new Status(() => {
    this.#announce();
  });
  readonly #queue = new TurnQueue(this.#status);
  readonly #turnParts: TurnParts;
  readonly #voice: Voice | undefined;
  #muted = false;

  constructor({ bridge, master, events, log, confirm, audio }: AssistantParts) {
    const status = this.#status;
    const { emit } = events;
    this.events = events;
    this.#turnParts = { bridge, confirm, status, emit, log };
    this.#voice = audio && new Voice({ audio, master, status, emit });
  }

  get state(): State {
    return this.#status.state;
  }

  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    if (muted === this.#muted) return;
    this.#muted = muted;
    if (muted) this.#voice?.stopListening();
    this.#announce();
  }

  /** Queues a turn that is answered silently, and gives its id. */
  ask(request: TurnRequest, source: Exclude<Source, 'voice'>): string {
    checkRequest(request);
    return this.#queue.add((id, signal) =>
      takeTurn({ id, request, source, signal, speech: undefined }, this.#turnParts),
    );
  }

  listen(): void {
    const voice = this.#needVoice();
    if (this.#muted) throw new Problem('The microphone is muted. Unmute it from the tray.');
    voice.listen((text) => {
      const request = { text, transcribed: true };
      this.#queue.interrupt((id, signal) => {
        const speech = voice.speech(signal);
        return takeTurn({ id, request, source: 'voice', signal, speech }, this.#turnParts);
      });
    });
  }

  say(text: string): void {
    checkText(text);
    this.#needVoice().say(text);
  }

  cancel(turn: string): void {
    this.#queue.cancel(turn);
  }

  /** Ends listening, speech, the running turn and those that wait. */
  stop(): void {
    this.#voice?.stopListening();
    this.#voice?.hush();
    this.#queue.cancelAll();
  }

  newConversation(): void {
    this.stop();
    this.#turnParts.bridge.endConversation();
  }

  /** Resolves when no turn is left. */
  drained(): Promise<void> {
    return this.#queue.drained();
  }

  #needVoice(): Voice {
    if (this.#voice) return this.#voice;
    throw new Problem(
      'This Jarvis has no microphone or speaker. Start the tray app with "jarvis".',
    );
  }

  #announce(): void {
    this.events.emit({ type: 'status', state: this.state, muted: this.#muted });
  }
}
