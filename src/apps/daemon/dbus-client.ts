import { DBusError, Variant } from 'dbus-next';
import { z } from 'zod';
import { Bus, BUS_DAEMON, type Target } from '../../platform/dbus/bus.ts';
import {
  ASSISTANT_INTERFACE,
  BUS_NAME,
  CLIENT_INTERFACE,
  ERROR_NAMES,
  OBJECT_PATH,
} from '../../protocol/dbus.ts';
import { State, AssistantEvent } from '../../protocol/events.ts';
import type { KeyChange } from '../../protocol/hotkeys.ts';
import type { Answers, Query } from '../../protocol/queries.ts';
import type { TurnRequest } from '../../protocol/requests.ts';
import { Exit, explain, Problem } from '../../lib/errors.ts';

const at = (name: string): Target => ({
  destination: BUS_NAME,
  path: OBJECT_PATH,
  interface: name,
});
const ASSISTANT = at(ASSISTANT_INTERFACE);
const CLIENT = at(CLIENT_INTERFACE);
const PROPERTIES = at('org.freedesktop.DBus.Properties');

const QUERY_MS = 60_000;
/** The limit is long because a routine may have to wait for other runs first. */
const RUN_MS = 4 * 3_600_000;

const Properties = z.object({ State, Muted: z.boolean(), Version: z.string() });
export type Properties = z.infer<typeof Properties>;

export class NotRunning extends Problem {
  constructor() {
    super('Jarvis is not running. Start it with "jarvis".');
  }
}

/** Lets another process reach the running Jarvis over D-Bus. */
export class RemoteJarvis {
  readonly #bus: Bus;

  private constructor(bus: Bus) {
    this.#bus = bus;
  }

  static async connect(address?: string): Promise<RemoteJarvis> {
    return new RemoteJarvis(await Bus.session(address));
  }

  async command(member: 'Listen' | 'Dictate' | 'Stop' | 'Say', ...texts: string[]): Promise<void> {
    await this.#call(ASSISTANT, member, ...texts);
  }

  async mute(muted: boolean): Promise<void> {
    await this.#bus.call(
      PROPERTIES,
      'Set',
      'ssv',
      ASSISTANT_INTERFACE,
      'Muted',
      new Variant('b', muted),
    );
  }

  async submit(request: TurnRequest): Promise<string> {
    const [turn] = await this.#call(CLIENT, 'Submit', JSON.stringify(request));
    return z.string().parse(turn);
  }

  async cancel(turn: string): Promise<void> {
    await this.#call(CLIENT, 'Cancel', turn);
  }

  async query<Q extends Query>(query: Q): Promise<Answers[Q['type']]> {
    const [json] = await this.#call(
      { ...CLIENT, timeoutMs: query.type === 'run_routine' ? RUN_MS : QUERY_MS },
      'Query',
      JSON.stringify(query),
    );
    return JSON.parse(String(json)) as Answers[Q['type']];
  }

  /** Rejects when the bus goes away. */
  get lost(): Promise<never> {
    return this.#bus.lost;
  }

  async toggle(): Promise<void> {
    await this.#call(CLIENT, 'Toggle');
  }

  async reportKey(change: KeyChange): Promise<void> {
    await this.#call(CLIENT, 'Key', JSON.stringify(change));
  }

  async handOver(): Promise<void> {
    await this.#call(CLIENT, 'HandOver');
  }

  async quit(): Promise<void> {
    await this.#call(CLIENT, 'Quit');
  }

  async properties(): Promise<Properties> {
    const [all] = await this.#call(PROPERTIES, 'GetAll', ASSISTANT_INTERFACE);
    return Properties.parse(unwrap(all));
  }

  onProperties(listener: (changed: Partial<Properties>) => void): Promise<Disposable> {
    return this.#bus.watch(PROPERTIES, 'PropertiesChanged', ([, changed]) => {
      listener(Properties.partial().parse(unwrap(changed)));
    });
  }

  /** Listens for the events of submitted turns. Kinds that only a newer Jarvis knows are skipped. */
  onEvent(listener: (event: AssistantEvent) => void): Promise<Disposable> {
    return this.#bus.watch(CLIENT, 'Event', ([json]) => {
      const event = AssistantEvent.safeParse(JSON.parse(String(json))).data;
      if (event) listener(event);
    });
  }

  onRunning(listener: (running: boolean) => void): Promise<Disposable> {
    return this.#bus.watch(BUS_DAEMON, 'NameOwnerChanged', ([name, , owner]) => {
      if (name === BUS_NAME) listener(owner !== '');
    });
  }

  [Symbol.dispose](): void {
    this.#bus.close();
  }

  async #call(target: Target, member: string, ...texts: string[]): Promise<unknown[]> {
    try {
      return await this.#bus.call(target, member, 's'.repeat(texts.length), ...texts);
    } catch (error) {
      if (!(error instanceof DBusError))
        throw new Problem(`Jarvis doesn't answer. ${explain(error)}`);
      if (/ServiceUnknown|NameHasNoOwner|NoReply/.test(error.type)) throw new NotRunning();
      const exit = Object.values(Exit).find((code) => ERROR_NAMES[code] === error.type);
      throw new Problem(error.text, exit);
    }
  }
}

function unwrap(variants: unknown): Record<string, unknown> {
  const entries = Object.entries(variants as Record<string, Variant>);
  return Object.fromEntries(entries.map(([name, { value }]) => [name, value]));
}
