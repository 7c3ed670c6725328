import type { Action, Effect, Run as Running, ToolOutput } from 'agent-harness';
import { isOwn } from '../platform/screen/windows.ts';
import type { ScreenAccess } from '../policy/gate.ts';
import type { AssistantEvent } from '../protocol/events.ts';
import type { Settings } from '../settings/schema.ts';
import { Barred, REASONS, type Barrier } from './gates.ts';
import { liveChrome } from './live-chrome.ts';
import type { Step } from './moves.ts';
import { Run } from './run.ts';
import type { BackEnd, Purpose } from './screen.ts';
import { Watch, type Chrome, type Surroundings } from './watch.ts';

/** Describes a screen other than the user's own, such as a private desktop. */
export interface Elsewhere {
  /** The dialog names it with these words. */
  description: string;
  open(): Promise<{ backEnd: BackEnd; launch?: () => void }>;
}

export interface ComputerParts extends Omit<Surroundings, 'chrome'> {
  /** It is absent when Jarvis runs with no shell. */
  chrome: Chrome | undefined;
  backEnd: BackEnd;
  settings: { readonly current: Settings };
  emit: (event: AssistantEvent) => void;
}

export interface GrantRequest {
  task: string;
  application?: string;
  steps?: number;
  minutes?: number;
  screenshot?: boolean;
}

/** Tracks one turn's use of the screen. The turn holds it, and releases it when it ends. */
export interface ScreenUse extends ScreenAccess {
  readonly isGranted: boolean;
  readonly stepsTaken: number;
  release(): void;
}

interface TurnOnScreen {
  stepsTaken: number;
  /** Says why the turn's last grant ended. */
  ended?: Barrier;
  /** The user limited the grant to this application, in the turn's latest dialog that offered to. */
  confinedTo?: string;
}

type Need = Extract<Effect, { kind: 'screen' }>['need'];

const NO_SHELL =
  'I can use the screen only while the tray app is running, since it shows you what I am doing. Open Jarvis from your application menu, or run "jarvis".';
/** The desktop may first ask in a dialog of its own. */
const LOOK_MINUTES = 2;
const NO_MONITOR = { x: 0, y: 0, width: 0, height: 0 };

/** Routines and the jobs that a model starts have nobody watching, and so never get the screen. */
export const NO_SCREEN: ScreenAccess = {
  refusal: () => Promise.resolve(REASONS.grant),
  confinement: () => Promise.resolve(undefined),
  clearForDialog: () => Promise.resolve(),
};

/** At most one grant, which only the gate's dialog starts. It is kept nowhere, so a restart ends it. */
export class Computer implements Disposable {
  readonly #parts: ComputerParts;
  readonly #turns = new Map<string, TurnOnScreen>();
  #active: { run: Run; turn: string } | undefined;

  constructor(parts: ComputerParts) {
    this.#parts = parts;
  }

  get granted(): boolean {
    return this.#active !== undefined;
  }

  isGrantedTo(turn: string): boolean {
    return this.#active?.turn === turn;
  }

  /** Gives a turn its own use of the screen, which no other turn can share, widen or end. */
  useFor(turn: string): ScreenUse {
    const own: TurnOnScreen = { stepsTaken: 0 };
    const isGranted = this.isGrantedTo.bind(this, turn);
    this.#turns.set(turn, own);
    return {
      get isGranted() {
        return isGranted();
      },
      get stepsTaken() {
        return own.stepsTaken;
      },
      refusal: (need) => this.#refusal(need, isGranted(), own),
      confinement: () => this.#confinement(own),
      clearForDialog: async () => {
        if (isGranted()) await this.#active?.run.putMenuAway();
      },
      release: () => {
        if (isGranted()) this[Symbol.dispose]();
        this.#turns.delete(turn);
      },
    };
  }

  async #refusal(
    need: Need,
    isGranted: boolean,
    { ended }: TurnOnScreen,
  ): Promise<string | undefined> {
    const { chrome, backEnd, lock, isConfirming, emit } = this.#parts;
    if (need === 'step' && !isGranted) return REASONS[ended ?? 'grant'];
    if (need === 'step') return isConfirming() ? REASONS.confirming : undefined;
    if (ended === 'circles') return REASONS.circles;
    const state = await lock.state();
    const lacking = (): Promise<string | undefined> =>
      need === 'private'
        ? Promise.resolve(undefined)
        : backEnd.lacks(need === 'look' ? 'look' : 'act');
    const reason = chrome ? (state === 'unlocked' ? await lacking() : REASONS[state]) : NO_SHELL;
    if (reason) emit({ type: 'notice', level: 'problem', text: reason });
    return reason;
  }

  async #confinement(own: TurnOnScreen): ReturnType<ScreenAccess['confinement']> {
    own.confinedTo = undefined;
    using screen = await this.#parts.backEnd
      .open('windows', new AbortController().signal)
      .catch(() => undefined);
    // No grant exists yet, so nothing in the window is read.
    const application = (await screen?.read('windows'))?.front?.application;
    return !application || isOwn(application)
      ? undefined
      : { application, take: () => (own.confinedTo = application) };
  }

  /** Only the pill's button calls this. */
  extend(): void {
    const watch = this.#active?.run.watch;
    if (!watch) return;
    watch.grant.stepsLeft += this.#parts.settings.current.computer_use.steps;
    void watch.show();
    this.#announce();
  }

  askToAct(request: GrantRequest): Action {
    const { task, application, steps, minutes, terms } = this.#termsOf(request);
    return {
      summary: `See your screen and use the mouse and keyboard for: "${task}". ${terms}${application ? `, only in ${application}` : ''}.`,
      effects: [{ kind: 'screen', need: 'grant', confined: application !== undefined }],
      run: async (running) => {
        const run = await this.#begin(
          'act',
          {
            task,
            steps,
            minutes,
            application: application ?? this.#turns.get(running.turn)?.confinedTo,
          },
          running,
        );
        return run.observe(request.screenshot ? 'always' : 'when needed');
      },
    };
  }

  askToActIn(request: GrantRequest, elsewhere: Elsewhere): Action {
    const { task, steps, minutes, terms } = this.#termsOf(request);
    return {
      summary: `Use ${elsewhere.description}, for: "${task}". ${terms}.`,
      effects: [{ kind: 'screen', need: 'private' }],
      run: async (running) => {
        const { backEnd, launch } = await elsewhere.open();
        const run = await this.#begin('act', { task, steps, minutes }, running, backEnd);
        if (launch) await run.launch(launch, running.signal);
        return run.observe('when needed');
      },
    };
  }

  askToLook(task: string, turn: string): Action {
    if (this.isGrantedTo(turn)) throw new Error('You have a grant. Observe the screen under it.');
    return {
      summary: `Take one screenshot for: "${task}". Nothing is clicked or typed.`,
      effects: [{ kind: 'screen', need: 'look' }],
      run: async (running) => {
        const run = await this.#begin('look', { task, steps: 1, minutes: LOOK_MINUTES }, running);
        return run.observe('always').finally(this[Symbol.dispose].bind(this));
      },
    };
  }

  /** A step that a gate will block is planned without reading the screen, and the gate then denies it with the reason. */
  async plan(step: Step, turn: string, { isLastOfBatch = true } = {}): Promise<Action> {
    const own = this.#turns.get(turn);
    const run = this.isGrantedTo(turn) ? this.#active?.run : undefined;
    const move = await run?.plan(step).catch((error: unknown) => {
      if (error instanceof Barred) return undefined;
      throw error;
    });
    if (!own || !run || !move) {
      const refuse = (): Promise<ToolOutput> =>
        Promise.reject(new Barred(own?.ended ?? 'confirming'));
      return {
        summary: `Use the screen (${step.kind.replace('_', ' ')})`,
        effects: [{ kind: 'screen', need: 'step' }],
        run: refuse,
      };
    }
    const { summary, risk, command } = move;
    return {
      summary,
      detail: command,
      effects: [
        { kind: 'screen', need: 'step', risk },
        ...(command === undefined ? [] : [{ kind: 'command' as const }]),
      ],
      run: ({ signal }) =>
        run.take(step, move, isLastOfBatch ? 'when needed' : 'in a later step', signal, () => {
          own.stepsTaken++;
          this.#announce();
        }),
    };
  }

  /** Ends the grant. */
  [Symbol.dispose](): void {
    this.#active?.run.watch.end('grant');
  }

  #termsOf(
    request: GrantRequest,
  ): GrantRequest & { steps: number; minutes: number; terms: string } {
    const limits = this.#parts.settings.current.computer_use;
    const { steps = limits.steps, minutes = limits.minutes } = request;
    return {
      ...request,
      steps,
      minutes,
      terms: `For at most ${minutes} ${minutes === 1 ? 'minute' : 'minutes'} and ${steps} steps`,
    };
  }

  async #begin(
    purpose: Purpose,
    request: GrantRequest & { steps: number; minutes: number },
    { signal, turn }: Running,
    elsewhere?: BackEnd,
  ): Promise<Run> {
    const { chrome: shell, backEnd, settings, lock, isConfirming, isSpeaking, emit } = this.#parts;
    const own = this.#turns.get(turn);
    const { task, application, steps, minutes } = request;
    if (!shell) throw new Error(NO_SHELL);
    if (!own) throw new Barred('grant');
    this[Symbol.dispose]();
    using opened = new DisposableStack();
    const screen = opened.use(await (elsewhere ?? backEnd).open(purpose, signal));
    const chrome = elsewhere ? liveChrome(shell, screen) : shell;
    const [monitor = NO_MONITOR] = await screen.monitors();
    signal.throwIfAborted();
    const grant = { task, application, stepsLeft: steps, endsAt: Date.now() + minutes * 60_000 };
    const watch = new Watch(grant, screen, monitor, { chrome, lock, isConfirming, isSpeaking });
    const run = new Run(watch, screen, settings.current.computer_use.screenshot_size);
    const kept = opened.move();
    watch.signal.addEventListener('abort', () => {
      const { barrier, message } = watch.signal.reason as Barred;
      [this.#active, own.ended] = [undefined, barrier];
      chrome.hide();
      kept.dispose();
      this.#announce();
      if (barrier !== 'grant') emit({ type: 'notice', level: 'problem', text: message });
    });
    this.#active = { run, turn };
    this.#announce();
    return run;
  }

  #announce(): void {
    const stepsLeft = this.#active?.run.watch.grant.stepsLeft ?? 0;
    this.#parts.emit({ type: 'computer_use', active: this.granted, stepsLeft });
  }
}
