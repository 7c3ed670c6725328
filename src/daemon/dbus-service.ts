import { DBusError, interface as dbus, NameFlag, RequestNameReply } from 'dbus-next';
import { busString, type Bus } from '../desktop/bus.ts';
import {
  ASSISTANT_INTERFACE,
  BUS_NAME,
  CLIENT_INTERFACE,
  ERROR_NAMES,
  OBJECT_PATH,
} from '../protocol/dbus.ts';
import type { AssistantEvent, TurnEvent } from '../protocol/events.ts';
import { TurnRequest } from '../protocol/requests.ts';
import { Exit, explain, Problem } from '../system/errors.ts';
import { VERSION } from '../system/version.ts';
import type { Assistant } from './assistant.ts';

/** Publishes the assistant on the bus. `handOver` is given by a Jarvis that yields to the tray app. */
export async function serve(bus: Bus, assistant: Assistant, handOver?: () => void): Promise<void> {
  const views = [new AssistantObject(assistant), new ClientObject(assistant, handOver)];
  for (const view of views) bus.raw.export(OBJECT_PATH, view);
  const reply = await bus.raw.requestName(BUS_NAME, NameFlag.DO_NOT_QUEUE);
  if (reply !== RequestNameReply.PRIMARY_OWNER) {
    throw new Problem(
      `Another Jarvis already has the name ${BUS_NAME} on this bus. Quit it first.`,
    );
  }
  assistant.events.subscribe((event) => {
    for (const view of views) view.show(event);
  });
}

// The library emits whatever a signal's method returns.
const signal = (...values: string[]): string[] => values.map(busString);

class AssistantObject extends dbus.Interface {
  readonly #assistant: Assistant;
  #announced: { State: string; Muted: boolean };

  constructor(assistant: Assistant) {
    super(ASSISTANT_INTERFACE);
    this.#assistant = assistant;
    this.#announced = { State: assistant.state, Muted: assistant.muted };
  }

  get State(): string {
    return this.#assistant.state;
  }

  get Muted(): boolean {
    return this.#assistant.muted;
  }

  set Muted(muted: boolean) {
    this.#assistant.muted = muted;
  }

  readonly Version = VERSION;

  Ask(text: string): string {
    return answering(() => this.#assistant.ask({ text }, 'dbus'));
  }

  Listen(): void {
    answering(() => {
      this.#assistant.listen();
    });
  }

  Stop(): void {
    this.#assistant.stop();
  }

  Say(text: string): void {
    answering(() => {
      this.#assistant.say(text);
    });
  }

  show(event: AssistantEvent): void {
    if (event.type === 'status') {
      const now = { State: event.state, Muted: event.muted };
      const changed = (['State', 'Muted'] as const).filter((k) => now[k] !== this.#announced[k]);
      this.#announced = now;
      dbus.Interface.emitPropertiesChanged(
        this,
        Object.fromEntries(changed.map((k) => [k, now[k]])),
      );
    } else if ('turn' in event) {
      const [name, ...values] = signalOf(event);
      if (name) this[name](event.turn, ...values);
    }
  }

  declare TurnStarted: typeof signal;
  declare Heard: typeof signal;
  declare ReplyDelta: typeof signal;
  declare ToolStarted: typeof signal;
  declare ToolFinished: typeof signal;
  declare ConfirmationRequested: typeof signal;
  declare TurnFinished: typeof signal;
}

const SIGNALS = {
  TurnStarted: { signature: 'ss' },
  Heard: { signature: 'ss' },
  ReplyDelta: { signature: 'ss' },
  ToolStarted: { signature: 'ss' },
  ToolFinished: { signature: 'sss' },
  ConfirmationRequested: { signature: 'ss' },
  TurnFinished: { signature: 'sss' },
};

for (const name of Object.keys(SIGNALS))
  Object.assign(AssistantObject.prototype, { [name]: signal });

AssistantObject.configureMembers({
  properties: {
    State: { signature: 's', access: 'read' },
    Muted: { signature: 'b', access: 'readwrite' },
    Version: { signature: 's', access: 'read' },
  },
  methods: {
    Ask: { inSignature: 's', outSignature: 's' },
    Listen: {},
    Stop: {},
    Say: { inSignature: 's' },
  },
  signals: SIGNALS,
});

function signalOf(event: TurnEvent): [keyof typeof SIGNALS, ...string[]] | [] {
  switch (event.type) {
    case 'turn_started':
      return ['TurnStarted', event.source];
    case 'heard':
      return ['Heard', event.text];
    case 'reply_delta':
      return ['ReplyDelta', event.text];
    case 'tool_started':
      return ['ToolStarted', event.name];
    case 'tool_finished':
      return ['ToolFinished', event.name, event.status];
    case 'confirmation_requested':
      return ['ConfirmationRequested', event.summary];
    case 'turn_finished':
      return ['TurnFinished', event.outcome, event.reply];
    case 'sentence':
    case 'problem':
      return [];
  }
}

class ClientObject extends dbus.Interface {
  readonly #assistant: Assistant;
  readonly #handOver: (() => void) | undefined;
  readonly #submitted = new Set<string>();

  constructor(assistant: Assistant, handOver: (() => void) | undefined) {
    super(CLIENT_INTERFACE);
    this.#assistant = assistant;
    this.#handOver = handOver;
  }

  Submit(json: string): string {
    const turn = answering(() => this.#assistant.ask(parseRequest(json), 'cli'));
    this.#submitted.add(turn);
    return turn;
  }

  Cancel(turn: string): void {
    this.#assistant.cancel(turn);
  }

  HandOver(): void {
    if (!this.#handOver) throw new DBusError(ERROR_NAMES[1], 'The tray app does not hand over.');
    this.#handOver();
  }

  Event(json: string): string {
    return json;
  }

  show(event: AssistantEvent): void {
    if (!('turn' in event) || !this.#submitted.has(event.turn)) return;
    if (event.type === 'turn_finished') this.#submitted.delete(event.turn);
    this.Event(JSON.stringify(event));
  }
}

ClientObject.configureMembers({
  methods: {
    Submit: { inSignature: 's', outSignature: 's' },
    Cancel: { inSignature: 's' },
    HandOver: {},
  },
  signals: { Event: { signature: 's' } },
});

function parseRequest(json: string): TurnRequest {
  try {
    return TurnRequest.parse(JSON.parse(json));
  } catch {
    throw new Problem('The request must be a JSON object with "text".', Exit.usage);
  }
}

/** Any other error would reach the caller as a stack trace. */
function answering<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const exit = error instanceof Problem ? error.exit : Exit.failed;
    throw new DBusError(ERROR_NAMES[exit], explain(error));
  }
}
