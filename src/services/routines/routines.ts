import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { readSchedule, SCHEDULE, type Routine } from '../manifests/schedule.ts';
import { mayPass } from '../../master/unavailable.ts';
import type { RoutineRow, RoutineRun, RunRequest } from '../../protocol/routines.ts';
import type { SettingsFile } from '../../settings/settings-file.ts';
import type { RoutineLog } from '../../store/routine-log.ts';
import { Exit, explain, Problem } from '../../lib/errors.ts';
import { errorsIn, problemOf, sayFinding } from '../../lib/files/source-file.ts';
import { sayDuration } from '../time/durations.ts';
import { look, RETRY_WAITS_MS, type Look } from './marks.ts';
import { DEFAULT_PROFILE } from './profiles.ts';
import { rowOf } from './rows.ts';
import type { Projects } from '../projects/projects.ts';
import type { Clock } from '../time/clock.ts';
import type { Redact } from '../../lib/secrets/keys.ts';
import type { Outcome } from '../../protocol/events.ts';

const CHECK_MS = 20_000;
/** A run has a time limit because nobody may be there to stop it. */
const LONGEST_RUN_MS = 3_600_000;

/** Describes a run that the schedule started. Its `clock` counts on from the time of the check that found it due. */
type Scheduled = NonNullable<Look['run']> & { clock: () => number };

export interface RoutineStart {
  id: string;
  routine: Pick<Routine, 'name' | 'folder' | 'profile' | 'reads' | 'budget'> & {
    blueprint?: string;
  };
  task: string | undefined;
  signal: AbortSignal;
}

interface RoutineEnd {
  outcome: Outcome;
  text: string;
  tokens: number;
  mayTryAgain: boolean;
}

export interface RoutineParts {
  projects: Pick<Projects, 'folders'>;
  clock: Clock;
  redact: Redact;
  settings: SettingsFile;
  log: RoutineLog;
  /** Does one run, and rejects if it can't start. */
  start: (run: RoutineStart) => Promise<RoutineEnd>;
  onFinished: (run: RoutineRun) => Promise<void>;
  onProblem: (text: string) => void;
}

/** Runs routines when they are due, one at a time. The schedules are read afresh at each check. */
export class Routines {
  readonly #parts: RoutineParts;
  /** Holds the routines that are running or waiting, keyed by folder and name. */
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
    const { clock, log } = this.#parts;
    return {
      routines: routines.map((routine) => rowOf(routine, clock(), log.markOf(routine))),
      problems,
    };
  }

  latest(count: number): RoutineRun[] {
    return this.#parts.log.latest(count);
  }

  /** Starts what is due, and resolves when that has run. However many times were missed, a routine runs once. */
  async check(now = this.#parts.clock()): Promise<void> {
    const { log, settings } = this.#parts;
    const began = performance.now();
    const clock = (): number => now.ms + performance.now() - began;
    // Broken settings may have been meant to be stricter, and each turn already says what is wrong.
    if (!(await settings.load().catch(() => undefined))) return;
    const { routines, problems } = await this.#read();
    this.#tell(problems);
    const due = routines.flatMap((routine) => {
      const { mark, run } = look(routine, log.markOf(routine), now);
      // The mark is stored before the run, so that a crash can't make the routine run twice.
      if (mark) log.mark(routine, mark);
      if (!run || this.#active.has(keyOf(routine))) return [];
      return this.#enqueue(routine, async (signal) => {
        // It may have waited long for another, and been paused or changed meanwhile.
        const current = (await this.#read()).routines.find((one) => keyOf(one) === keyOf(routine));
        if (current?.enabled) await this.#take(current, undefined, signal, { ...run, clock });
      });
    });
    await Promise.all(due);
  }

  /** A task with no routine of its name gets the default profile and no budget. */
  async run({ folder, name, task }: RunRequest): Promise<RoutineRun> {
    await this.#parts.settings.load();
    const schedule = await readSchedule(folder);
    const routine = schedule?.routines.find((one) => one.name === name);
    const errors = errorsIn(schedule?.findings ?? []);
    // A schedule that can't be read may well contain this routine.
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
        `The routine ${routine.name} is paused. Turn it on under Routines in the main window, or set "enabled: true" in its schedule.`,
      );
    const chosen = routine ?? {
      name: name ?? 'task',
      folder,
      profile: DEFAULT_PROFILE,
      reads: [],
      budget: undefined,
    };
    if (this.#active.has(keyOf(chosen)))
      throw new Problem(`The routine ${chosen.name} is running already.`);
    // A run by hand takes the place of one that was still to be tried again.
    const mark = this.#parts.log.markOf(chosen);
    if (mark?.retry && task === undefined)
      this.#parts.log.mark(chosen, { ...mark, retry: undefined });
    return this.#enqueue(chosen, (signal) => this.#take(chosen, task, signal));
  }

  cancel({ folder, name = 'task' }: RunRequest): void {
    this.#active.get(keyOf({ folder, name }))?.abort();
  }

  /** Stops a routine that has left its schedule. One that gets its name later then has no missed runs to make up for. */
  retire(routine: Routine): void {
    const { log, clock } = this.#parts;
    this.cancel(routine);
    const { mark } = look({ ...routine, enabled: false }, undefined, clock());
    if (mark) log.mark(routine, mark);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#closed.abort();
    await this.#inTurn(() => undefined);
  }

  #enqueue<T>(
    routine: RoutineStart['routine'],
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const stop = new AbortController();
    this.#active.set(keyOf(routine), stop);
    return this.#inTurn(work, stop.signal).finally(() => this.#active.delete(keyOf(routine)));
  }

  async #take(
    routine: RoutineStart['routine'],
    task: string | undefined,
    stopped: AbortSignal,
    scheduled?: Scheduled,
  ): Promise<RoutineRun> {
    const { log, clock, start, onFinished, redact } = this.#parts;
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
    // All the tries of one run share its budget.
    const budget = routine.budget && routine.budget - (scheduled?.tokens ?? 0);
    const { outcome, text, tokens, mayTryAgain } = await start({
      id: started.id,
      routine: { ...routine, budget },
      task,
      signal,
    }).catch((error: unknown) => ({
      outcome: 'failed' as const,
      text: explain(error),
      tokens: 0,
      mayTryAgain: mayPass(error),
    }));
    const wait = scheduled && mayTryAgain ? this.#planRetry(routine, scheduled, tokens) : undefined;
    const ending = wait
      ? `I will try again in ${sayDuration(wait / 1000)}.`
      : mayTryAgain && scheduled?.tries && `I tried ${scheduled.tries + 1} times.`;
    const run = {
      ...started,
      outcome,
      tokens,
      reply: redact(ending ? `${text} ${ending}` : text),
    };
    log.save(run);
    if (!wait && !this.#closed.signal.aborted) await onFinished(run);
    return run;
  }

  /** Gives the wait, or nothing when the tries are used up. */
  #planRetry(
    routine: RoutineStart['routine'],
    { tries, tokens, clock }: Scheduled,
    spent: number,
  ): number | undefined {
    const { log } = this.#parts;
    const [wait, mark] = [RETRY_WAITS_MS[tries], log.markOf(routine)];
    if (wait === undefined || !mark) return undefined;
    const retry = { at: clock() + wait, tries: tries + 1, tokens: tokens + spent };
    log.mark(routine, { ...mark, retry });
    return wait;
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

  /** Reports the problems once, and again only when they change. */
  #tell(problems: string[]): void {
    const text = problems.join('\n');
    if (text !== '' && text !== this.#told) this.#parts.onProblem(text);
    this.#told = text;
  }
}

function keyOf({ folder, name }: { folder: string; name: string }): string {
  return JSON.stringify([folder, name]);
}
