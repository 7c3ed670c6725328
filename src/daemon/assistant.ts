import { abortable } from 'agent-harness';
import type { Desktop } from '../desktop/desktop.ts';
import type { Master } from '../master/master.ts';
import type { MemorySearch } from '../memory/search.ts';
import type { Confirm } from '../policy/gate.ts';
import type { Source, State } from '../protocol/events.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import { Problem } from '../system/errors.ts';
import type { Log } from '../system/log.ts';
import type { Timers } from '../time/timers.ts';
import type { Undo } from '../undo/undo.ts';
import { Background } from './background.ts';
import { checkRequest, checkText } from './check-request.ts';
import type { EventStream } from './event-stream.ts';
import type { HarnessBridge } from './harness-bridge.ts';
import { Ringer } from './ringer.ts';
import { Status } from './status.ts';
import { TurnQueue } from './turn-queue.ts';
import { takeTurn, type TurnParts, type TurnStart } from './turn.ts';
import { Voice, type Audio } from './voice.ts';

export interface AssistantParts {
  bridge: HarnessBridge;
  master: Master;
  search: MemorySearch;
  settings: SettingsFile;
  timers: Timers;
  desktop: Desktop;
  undo: Undo;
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
    if (this.state === 'idle') this.#tidy();
  });
  readonly #queue = new TurnQueue(this.#status);
  readonly #parts: AssistantParts;
  readonly #background: Background;
  readonly #turnParts: TurnParts;
  readonly #voice: Voice | undefined;
  readonly #ringer: Ringer;
  #muted = false;
  #tidies = false;

  constructor(parts: AssistantParts) {
    const { bridge, master, events, log, confirm, audio, timers, desktop, undo } = parts;
    this.#parts = parts;
    this.#background = new Background(log);
    const status = this.#status;
    const { emit } = events;
    this.events = events;
    this.#turnParts = { bridge, confirm, undo, status, emit, log };
    this.#voice = audio && new Voice({ audio, master, status, emit });
    const snooze = (id: string): void => {
      this.ask({ text: 'Snooze', call: { name: 'snooze', input: { id } } }, 'text');
    };
    this.#ringer = new Ringer({ timers, desktop, status, voice: this.#voice, emit, snooze });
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
      this.#take({ id, request, source, signal, speech: undefined }),
    );
  }

  listen(): void {
    const voice = this.#needVoice();
    if (this.#muted) throw new Problem('The microphone is muted. Unmute it from the tray.');
    this.#ringer.silence();
    const { settings, bridge } = this.#parts;
    if (this.state === 'idle') {
      // The turn reports a broken file. Reading it now lets a mended recogniser hear this utterance.
      this.#background.start((signal) => settings.load().then(() => bridge.warm(signal)));
    }
    voice.listen((text) => {
      const request = { text, transcribed: true };
      this.#queue.interrupt((id, signal) => {
        const speech = voice.speech(signal);
        return this.#take({ id, request, source: 'voice', signal, speech });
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

  /** Ends listening, speech, ringing, the running turn and those that wait. */
  stop(): void {
    this.#ringer.silence();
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

  /** From now on, rings whatever falls due. */
  ringWhenDue(): void {
    this.#ringer.start();
  }

  /** From now on, indexes memory and compacts the conversation whenever Jarvis is idle. */
  tidyWhenIdle(): void {
    this.#tidies = true;
    if (this.state === 'idle') this.#tidy();
  }

  async close(): Promise<void> {
    this.#tidies = false;
    this.#ringer.close();
    this.stop();
    await this.drained();
    await this.#background.stop();
  }

  async #take(start: TurnStart): Promise<void> {
    await this.#background.stop();
    await takeTurn(start, this.#turnParts);
  }

  #tidy(): void {
    if (!this.#tidies) return;
    const { bridge, search } = this.#parts;
    this.#background.start(async (signal) => {
      await bridge.tidy(signal).finally(async () => {
        signal.throwIfAborted();
        await abortable(search.sync(), signal);
        await search.embed(Infinity, signal);
      });
    });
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
