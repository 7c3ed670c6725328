import { addAbortListener } from 'node:events';
import { assemble, type Host, type Jarvis } from '../daemon/assemble.ts';
import type { Role } from '../daemon/data-lock.ts';
import { NotRunning, RemoteJarvis } from '../daemon/dbus-client.ts';
import type { Confirm } from '../../policy/gate.ts';
import type { AssistantEvent, TurnEvent } from '../../protocol/events.ts';
import type { WaitingTurn } from '../../protocol/jobs.ts';
import type { Ask } from '../../protocol/queries.ts';
import type { TurnRequest } from '../../protocol/requests.ts';
import { Problem } from '../../lib/errors.ts';
import { printEndedJob } from './job-text.ts';
import { showNews, tell } from './output.ts';
import { OwnJobs, type OnJobEnded } from './own-jobs.ts';
import { waitForDataFolder } from './wait-for-data-folder.ts';

/** Starts turns and queries, whether the assistant runs in this process or another. */
interface Route {
  submit(request: TurnRequest): Promise<string>;
  cancel(turn: string): Promise<void>;
  query: Ask;
  /** Resolves when the other process has stopped. */
  gone?: Promise<undefined>;
  ringWhenDue?: () => void;
  /** Another process keeps its own jobs running, so only this one has any to wait for. */
  jobs?: OwnJobs;
  beginFirstTalk?(isInteractive: boolean): Promise<string | undefined>;
  close(): Promise<void>;
}

interface Opening {
  role?: Extract<Role, 'terminal' | 'conversation'>;
  /** Ends the wait for the data folder. */
  signal?: AbortSignal;
  /** Prints the result of a job that ran in this process. By default it goes to stderr. */
  onJobEnded?: OnJobEnded;
}

const tellOfJob: OnJobEnded = (job) => {
  printEndedJob(job, false);
};

/** Connects a command to the assistant over D-Bus, or starts one in this process once the data folder is free. */
export class Connection {
  #route!: Route;
  #listener: ((event: TurnEvent) => void) | undefined;
  readonly #host: Host;
  readonly #onJobEnded: OnJobEnded;
  #waiting: WaitingTurn[] = [];
  /** The user hasn't yet been told that this turn has to wait. */
  #mayWait: string | undefined;
  #rings = false;

  private constructor(host: Host, onJobEnded: OnJobEnded) {
    this.#host = host;
    this.#onJobEnded = onJobEnded;
  }

  static async open(
    confirm: Confirm | undefined,
    { role = 'terminal', signal, onJobEnded = tellOfJob }: Opening = {},
  ): Promise<Connection> {
    const connection = new Connection({ role, env: process.env, confirm }, onJobEnded);
    await connection.#connect(signal);
    return connection;
  }

  /** Makes a long-running command ring what falls due, unless another Jarvis does. */
  ringWhenDue(): void {
    this.#rings = true;
    this.#route.ringWhenDue?.();
  }

  /** Gives the greeting for a new user. A Jarvis in another process holds the first talk itself. */
  async beginFirstTalk(isInteractive: boolean): Promise<string | undefined> {
    return this.#route.beginFirstTalk?.(isInteractive);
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
    const turn = await this.#send((route) => route.submit(request), signal);
    this.#listener = (event) => {
      if (event.turn !== turn) return;
      onEvent(event);
      if (event.type === 'turn_finished') finished.resolve(event);
    };
    early.forEach(this.#listener);
    this.#mayWait = turn;
    this.#tellIfWaiting();
    using _ = addAbortListener(signal, () => void this.#route.cancel(turn).catch(finished.reject));
    if (!(await Promise.race([finished.promise, this.#route.gone ?? finished.promise]))) {
      throw new Problem('Jarvis stopped before it finished. Try again.');
    }
  }

  /** Waits for the jobs that would end with this process, and tells whether all of them succeeded. */
  async finishJobs(signal: AbortSignal): Promise<boolean> {
    return (await this.#route.jobs?.finish(signal)) ?? true;
  }

  /** A routine that was broken off may have done part of its work, so it isn't sent again. */
  readonly query: Ask = (query) =>
    query.type === 'run_routine' || query.type === 'cancel_routine'
      ? this.#route.query(query)
      : this.#send((route) => route.query(query));

  [Symbol.asyncDispose](): Promise<void> {
    return this.#route.close();
  }

  readonly #receive = (event: AssistantEvent): void => {
    if ('turn' in event) this.#listener?.(event);
    else if (event.type === 'ring') tell(event.text);
    else if (event.type === 'notice' || event.type === 'progress') showNews(event);
    else if (event.type === 'backlog') {
      this.#waiting = event.waiting;
      this.#tellIfWaiting();
    }
  };

  #tellIfWaiting(): void {
    const place = this.#waiting.findIndex(({ turn }) => turn === this.#mayWait);
    if (place < 0 || !process.stderr.isTTY) return;
    this.#mayWait = undefined;
    const others = place === 0 ? 'another request' : `${place + 1} other requests`;
    tell(`Waiting for Jarvis to finish ${others}. Ctrl+C cancels this one.`);
  }

  async #connect(signal: AbortSignal | undefined): Promise<void> {
    this.#route = await waitForDataFolder(async () => this.#inProcess(await assemble(this.#host)), {
      overBus: () => this.#overBus(),
      signal,
    });
    if (this.#rings) this.#route.ringWhenDue?.();
  }

  /** The Jarvis that was found may have stopped since. */
  async #send<T>(send: (route: Route) => Promise<T>, signal?: AbortSignal): Promise<T> {
    try {
      return await send(this.#route);
    } catch (error) {
      if (!(error instanceof NotRunning)) throw error;
      const stale = this.#route;
      await this.#connect(signal);
      await stale.close();
      return send(this.#route);
    }
  }

  #inProcess(jarvis: Jarvis): Route {
    const { assistant } = jarvis;
    const jobs = new OwnJobs(jarvis.query, this.#onJobEnded);
    assistant.events.subscribe((event) => {
      this.#receive(event);
      jobs.follow(event);
    });
    return {
      submit: (request) => Promise.try(() => assistant.ask(request, 'cli')),
      cancel: (turn) => Promise.try(assistant.cancel.bind(assistant), turn),
      query: jarvis.query,
      jobs,
      beginFirstTalk: (isInteractive) => jarvis.firstTalk.begin(isInteractive ? ['cli'] : []),
      ringWhenDue() {
        assistant.ringWhenDue();
        jarvis.routines.start();
      },
      close: () => jarvis.close(),
    };
  }

  async #overBus(): Promise<Route> {
    using opened = new DisposableStack();
    const remote = opened.use(await RemoteJarvis.connect());
    await remote.onEvent(this.#receive);
    let gone = Promise.withResolvers<undefined>();
    remote.lost.catch(() => {
      gone.resolve(undefined);
    });
    await remote.onRunning((running) => {
      if (running) gone = Promise.withResolvers();
      else gone.resolve(undefined);
    });
    await remote.properties();
    const kept = opened.move();
    return {
      submit: (request) => remote.submit(request),
      cancel: (turn) => remote.cancel(turn),
      query: (query) => remote.query(query),
      get gone() {
        return gone.promise;
      },
      close: () => Promise.try(kept.dispose.bind(kept)),
    };
  }
}
