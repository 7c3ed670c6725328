import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { readSchedule, SCHEDULE, type Routine } from '../manifests/schedule.ts';
import type { RoutineRow, RoutineRun, RunRequest } from '../protocol/routines.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { RoutineLog } from '../store/routine-log.ts';
import { Exit, explain, Problem } from '../system/errors.ts';
import { errorsIn, problemOf, sayFinding } from '../system/source-file.ts';
import { nextRun } from './cron.ts';
import { DEFAULT_PROFILE } from './profiles.ts';
import { rowOf } from './rows.ts';
import { runRoutine, type Job, type RunnerParts } from './runner.ts';

const CHECK_MS = 20_000;
/** With nobody there to stop it. */
const LONGEST_RUN_MS = 3_600_000;

export interface RoutineParts extends RunnerParts {
  settings: SettingsFile;
  log: RoutineLog;
  /** Gives what takes the run's calls, and is disposed at its end. */
  observe: (run: RoutineRun) => { emit: Job['emit'] } & Disposable;
  onFinished: (run: RoutineRun) => Promise<void>;
  onProblem: (text: string) => void;
}

/** Runs routines when they are due, one at a time. The schedules are read afresh at each look. */
export class Routines {
  readonly #parts: RoutineParts;
  /** Running or waiting, by folder and name. */
  readonly #active = new Map<string, AbortController>();
  readonly #closed = new AbortController();
  readonly #inTurn = pLimit(1);
  #timer: NodeJS.Timeout | undefined;
  #told = '';

  constructor(parts: RoutineParts) {
    this.#parts = parts;
  }

  /** From now on, runs whatever falls due. */
  start(): void {
    const check = (): void =>
      void this.check().catch((error: unknown) => {
        this.#tell([explain(error)]);
      });
    this.#timer = setInterval(check, CHECK_MS).unref();
    check();
  }

  async list(): Promise<{ routines: RoutineRow[]; problems: string[] }> {
    const { routines, problems } = await this.#read();
    return { routines: routines.map((routine) => rowOf(routine, this.#parts.clock())), problems };
  }

  latest(count: number): RoutineRun[] {
    return this.#parts.log.latest(count);
  }

  /** Starts what is due, and resolves when that has run. However many times were missed, a routine runs once. */
  async check({ ms: now, zone } = this.#parts.clock()): Promise<void> {
    const { log, settings } = this.#parts;
    // Broken settings may have been meant to be stricter, and each turn already says what is wrong.
    if (!(await settings.load().catch(() => undefined))) return;
    const { routines, problems } = await this.#read();
    this.#tell(problems);
    const due = routines.filter((routine) => {
      const timing = routine.enabled ? `${routine.cron} ${routine.timezone ?? ''}` : 'paused';
      const mark = log.markOf(routine);
      // A clock that was years ahead mustn't silence it, nor one set back an hour repeat it.
      const fresh = mark?.timing !== timing || mark.at > now + 24 * LONGEST_RUN_MS;
      const isDue =
        !fresh &&
        routine.enabled &&
        nextRun(routine.cron, routine.timezone ?? zone, mark.at) <= now;
      // Stored before it runs, so that a crash can't make it run twice.
      if (fresh || isDue) log.mark(routine, { timing, at: now });
      return isDue && !this.#active.has(keyOf(routine));
    });
    const runIfStillWanted = async (routine: Routine, signal: AbortSignal): Promise<unknown> => {
      // It may have waited long for another, and been paused or changed meanwhile.
      const current = (await this.#read()).routines.find((one) => keyOf(one) === keyOf(routine));
      return current?.enabled && this.#take(current, undefined, signal);
    };
    await Promise.all(
      due.map((routine) => this.#enqueue(routine, runIfStillWanted.bind(null, routine))),
    );
  }

  /** A task with no routine of its name gets the default profile and no budget. */
  async run({ folder, name, task }: RunRequest): Promise<RoutineRun> {
    await this.#parts.settings.load();
    const schedule = await readSchedule(folder);
    const routine = schedule?.routines.find((one) => one.name === name);
    const errors = errorsIn(schedule?.findings ?? []);
    // A schedule that can't be read may well name it.
    const named =
      name !== undefined &&
      (schedule?.names.includes(name) || errors.some(({ key }) => !key.startsWith('agents.')));
    if (!routine && named) throw problemOf(errors);
    if (!routine && task === undefined)
      throw new Problem(
        `${folder}/${SCHEDULE} has no routine ${String(name)}. It has: ${schedule?.names.join(', ') || 'none'}.`,
        Exit.usage,
      );
    if (routine?.enabled === false)
      throw new Problem(
        `The routine ${routine.name} is paused. Set "enabled: true" to let it run.`,
      );
    const job = routine ?? {
      name: name ?? 'task',
      folder,
      profile: DEFAULT_PROFILE,
      budget: undefined,
    };
    if (this.#active.has(keyOf(job)))
      throw new Problem(`The routine ${job.name} is running already.`);
    return this.#enqueue(job, this.#take.bind(this, job, task));
  }

  cancel({ folder, name = 'task' }: RunRequest): void {
    this.#active.get(keyOf({ folder, name }))?.abort();
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#closed.abort();
    await this.#inTurn(() => undefined);
  }

  #enqueue<T>(routine: Job['routine'], work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const stop = new AbortController();
    this.#active.set(keyOf(routine), stop);
    return this.#inTurn(work, stop.signal).finally(() => this.#active.delete(keyOf(routine)));
  }

  async #take(
    routine: Job['routine'],
    task: string | undefined,
    stopped: AbortSignal,
  ): Promise<RoutineRun> {
    const { log, clock, observe, onFinished, redact } = this.#parts;
    const { name, folder, profile } = routine;
    const started: RoutineRun = {
      id: randomUUID(),
      name,
      folder,
      profile,
      startedAt: clock().ms,
      outcome: 'running',
      reply: '',
      tokens: 0,
    };
    const signal = AbortSignal.any([
      stopped,
      this.#closed.signal,
      AbortSignal.timeout(LONGEST_RUN_MS),
    ]);
    log.save(started);
    using observer = observe(started);
    const { outcome, reply, tokens } = await runRoutine(
      { id: started.id, routine, task, signal, emit: observer.emit },
      this.#parts,
    ).catch((error: unknown) => ({ outcome: 'failed' as const, reply: explain(error), tokens: 0 }));
    const run = { ...started, outcome, tokens, reply: redact(reply) };
    log.save(run);
    if (!this.#closed.signal.aborted) await onFinished(run);
    return run;
  }

  async #read(): Promise<{ routines: Routine[]; problems: string[] }> {
    const schedules = await Promise.all(
      (await this.#parts.projects.folders()).map((folder) => readSchedule(folder)),
    );
    return {
      routines: schedules.flatMap((schedule) => schedule?.routines ?? []),
      problems: schedules.flatMap((schedule) => errorsIn(schedule?.findings ?? []).map(sayFinding)),
    };
  }

  /** Once, and again only when it changes. */
  #tell(problems: string[]): void {
    const text = problems.join('\n');
    if (text !== '' && text !== this.#told) this.#parts.onProblem(text);
    this.#told = text;
  }
}

function keyOf({ folder, name }: { folder: string; name: string }): string {
  return JSON.stringify([folder, name]);
}
