import { addAbortListener } from 'node:events';
import { assemble, type Jarvis } from '../daemon/assemble.ts';
import { DataFolderBusy } from '../daemon/data-lock.ts';
import { RemoteJarvis } from '../daemon/dbus-client.ts';
import type { Confirm } from '../policy/gate.ts';
import type { AssistantEvent, TurnEvent } from '../protocol/events.ts';
import type { Ask } from '../protocol/queries.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import { Problem } from '../system/errors.ts';
import { showNews, tell } from './output.ts';

/** How a turn is started, wherever the assistant runs. */
interface Route {
  submit(request: TurnRequest): Promise<string>;
  cancel(turn: string): Promise<void>;
  query: Ask;
  close(): Promise<void>;
}

/** The assistant for a command: in this process if the data folder is free, and otherwise over D-Bus. */
export class Connection {
  #route!: Route;
  #listener: ((event: TurnEvent) => void) | undefined;
  readonly #gone = Promise.withResolvers<undefined>();
  /** Whether the first-run ritual is open. Known only in this process. */
  firstMeeting = false;
  /** For a command that stays: rings what falls due, unless another Jarvis does. */
  ringWhenDue: () => void = () => undefined;

  static async open(confirm: Confirm | undefined): Promise<Connection> {
    const connection = new Connection();
    connection.#route = await assemble({ role: 'terminal', env: process.env, confirm }).then(
      (jarvis) => connection.#inProcess(jarvis),
      (error: unknown) => {
        if (!(error instanceof DataFolderBusy) || error.role === 'terminal') throw error;
        return connection.#overBus().catch(() => Promise.reject(error));
      },
    );
    return connection;
  }

  /** Resolves after the turn's last event. */
  async take(
    request: TurnRequest,
    onEvent: (event: TurnEvent) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const finished = Promise.withResolvers<TurnEvent>();
    // Events can arrive in the same read as the turn's id.
    const early: TurnEvent[] = [];
    this.#listener = (event) => early.push(event);
    const turn = await this.#route.submit(request);
    this.#listener = (event) => {
      if (event.turn !== turn) return;
      onEvent(event);
      if (event.type === 'turn_finished') finished.resolve(event);
    };
    early.forEach(this.#listener);
    using _ = addAbortListener(signal, () => void this.#route.cancel(turn).catch(finished.reject));
    if (!(await Promise.race([finished.promise, this.#gone.promise]))) {
      throw new Problem('Jarvis stopped before it finished. Try again.');
    }
  }

  readonly query: Ask = (query) => this.#route.query(query);

  [Symbol.asyncDispose](): Promise<void> {
    return this.#route.close();
  }

  readonly #receive = (event: AssistantEvent): void => {
    if ('turn' in event) this.#listener?.(event);
    else if (event.type === 'ring') tell(event.text);
    else if (event.type === 'notice' || event.type === 'progress') showNews(event);
  };

  async #inProcess(jarvis: Jarvis): Promise<Route> {
    const { assistant } = jarvis;
    assistant.events.subscribe(this.#receive);
    this.ringWhenDue = () => {
      assistant.ringWhenDue();
      jarvis.routines.start();
    };
    this.firstMeeting = await jarvis.workspace.ritualIsOpen();
    return {
      submit: (request) => Promise.try(() => assistant.ask(request, 'cli')),
      cancel: (turn) => Promise.try(assistant.cancel.bind(assistant), turn),
      query: jarvis.query,
      close: () => jarvis.close(),
    };
  }

  async #overBus(): Promise<Route> {
    using opened = new DisposableStack();
    const remote = opened.use(await RemoteJarvis.connect());
    await remote.onEvent(this.#receive);
    remote.lost.catch(() => {
      this.#gone.resolve(undefined);
    });
    await remote.onRunning((running) => {
      if (!running) this.#gone.resolve(undefined);
    });
    await remote.properties();
    const kept = opened.move();
    return {
      submit: (request) => remote.submit(request),
      cancel: (turn) => remote.cancel(turn),
      query: (query) => remote.query(query),
      close: () => Promise.try(kept.dispose.bind(kept)),
    };
  }
}
