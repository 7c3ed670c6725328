import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { throwIfBug, type ToolOutput } from 'agent-harness';
import type { Control } from '../platform/screen/accessibility.ts';
import { isOwn } from '../platform/screen/windows.ts';
import { ScreenLocked } from '../platform/x11/guard.ts';
import { centreOf, contains, grown, type Rect } from '../protocol/geometry.ts';
import { differ, encodePng, shrink, type Bitmap, type Viewport } from './bitmap.ts';
import { Barred, REASONS } from './gates.ts';
import { Listing } from './listing.ts';
import { isAllowed, moveFor, type Move, type Step } from './moves.ts';
import { OpenMenu } from './open-menu.ts';
import type { Hands, Scene, Screen } from './screen.ts';
import type { Checked, Watch } from './watch.ts';

const HIGHLIGHT_MS = 250;
const LAUNCH_MS = 20_000;
const SETTLE = { everyMs: 100, forAnyChangeMs: 900, longestMs: 3000 };
/** The focus takes a moment to come back from a dialog. */
const REFOCUS_TRIES = 8;
const MAX_IDLE_REPEATS = 3;
const MAX_MENU_DEPTH = 5;
const ESCAPE: Step = { kind: 'key', keys: 'Escape' };
const MENU_LOST =
  "The menu was closed for the dialog, and I couldn't open it again. Nothing was done. Observe the screen again.";
const CHANGED =
  'The screen changed before I could act, so nothing was done. Observe the screen again.';

/** Says when a result includes a screenshot. One is needed when no elements describe what is on the screen. */
export type Screenshot = 'always' | 'when needed' | 'in a later step';

interface Sight extends Checked {
  scene: Scene;
}

/** Plans and takes the steps of one grant. */
export class Run {
  readonly watch: Watch;
  readonly #screen: Screen;
  readonly #longestSide: number;
  readonly #listing = new Listing();
  readonly #menu = new OpenMenu();
  #menuIsPutAway = false;
  #reopening: Promise<void> | undefined;
  #viewport: Viewport | undefined;
  #idle = { step: '', times: 0 };

  constructor(watch: Watch, screen: Screen, longestSide: number) {
    this.watch = watch;
    this.#screen = screen;
    this.#longestSide = longestSide;
  }

  /** Works out what the step would do now. Nothing is read unless the gates are open. */
  async plan(step: Step): Promise<Move> {
    // The steps of a batch are planned at the same time.
    this.#reopening ??= this.#reopenMenu().finally(() => (this.#reopening = undefined));
    await this.#reopening;
    return this.#moveFor(step, await this.#see(false, REFOCUS_TRIES));
  }

  /** Closes the menu that a step has opened, so that a dialog can be read and answered. The next plan opens it again. */
  async putMenuAway(): Promise<void> {
    if (this.#menu.steps.length === 0) return;
    try {
      let sight = await this.#see(false);
      for (let depth = 0; depth < MAX_MENU_DEPTH && this.#menu.showsIn(sight.scene); depth++) {
        const before = sight;
        this.#menuIsPutAway = true;
        await this.#act(ESCAPE, await this.#moveFor(ESCAPE, before), this.watch.signal);
        sight = await this.#settle(before, this.watch.signal);
        if (isDeepStrictEqual(sight.scene, before.scene)) return;
      }
    } catch (error) {
      // The user is still asked, and can close the menu themselves.
      throwIfBug(error);
    }
  }

  async observe(screenshot: Screenshot): Promise<ToolOutput> {
    const sight = await this.#see(true, REFOCUS_TRIES);
    return this.#report(this.#listing.whole(sight.scene), sight, screenshot);
  }

  /** Starts an application, and waits for its window. */
  async launch(start: () => void, signal: AbortSignal): Promise<void> {
    const { scene } = await this.#see(true);
    const known = [scene.front, ...scene.others].map((pane) => pane?.key);
    start();
    for (const end = performance.now() + LAUNCH_MS; performance.now() < end;) {
      await sleep(SETTLE.everyMs, undefined, { signal });
      const { front, controls } = (await this.#see(true)).scene;
      // Its tree may come a moment after its window.
      if (front && !known.includes(front.key))
        return controls.length > 0 ? undefined : sleep(SETTLE.forAnyChangeMs);
    }
  }

  /** Runs the step only if it still is what was judged. */
  async take(
    step: Step,
    judged: Move,
    screenshot: Screenshot,
    given: AbortSignal,
    onSpent: () => void,
  ): Promise<ToolOutput> {
    const { watch } = this;
    const signal = AbortSignal.any([given, watch.signal]);
    try {
      await watch.yieldToUser(signal);
      const before = await this.#see(false);
      watch.grant.stepsLeft--;
      onSpent();
      if (step.kind === 'observe')
        return await this.observe(step.screenshot ? 'always' : screenshot);
      await this.#act(step, judged, signal);
      const after = await this.#settle(before, signal);
      this.#menu.note({ step, move: judged, before: before.scene, after: after.scene });
      const idle = step.kind !== 'wait' && !hasChanged(before, after) ? JSON.stringify(step) : '';
      this.#idle = {
        step: idle,
        times: idle && idle === this.#idle.step ? this.#idle.times + 1 : 1,
      };
      if (this.#idle.times < MAX_IDLE_REPEATS)
        return this.#report(this.#listing.changes(after.scene), after, screenshot);
      watch.end('circles');
      throw new Error(REASONS.circles);
    } catch (error) {
      if (error instanceof ScreenLocked) watch.end('locked');
      watch.signal.throwIfAborted();
      throw error;
    }
  }

  get #hands(): Hands {
    if (!this.#screen.hands) throw new Error('The grant is only to look.');
    return this.#screen.hands;
  }

  /** Takes the same steps again, behind the same gates. They were counted the first time. */
  async #reopenMenu(): Promise<void> {
    if (!this.#menuIsPutAway) return;
    let sight = await this.#see(false, REFOCUS_TRIES);
    this.#menuIsPutAway = false;
    if (this.#menu.showsIn(sight.scene)) return;
    try {
      for (const { step, move, after } of this.#menu.steps) {
        await this.#act(step, move, this.watch.signal);
        sight = await this.#settle(sight, this.watch.signal);
        this.#listing.carryOver(after, sight.scene);
      }
    } catch (error) {
      throwIfBug(error);
      if (error instanceof ScreenLocked) this.watch.end('locked');
      this.watch.signal.throwIfAborted();
      throw error instanceof Barred ? error : new Error(MENU_LOST, { cause: error });
    }
    if (!this.#menu.showsIn(sight.scene)) throw new Error(MENU_LOST);
  }

  async #act(step: Step, judged: Move, signal: AbortSignal): Promise<void> {
    const { watch } = this;
    try {
      await watch.show({ target: judged.highlight });
      await sleep(judged.highlight ? HIGHLIGHT_MS : 0, undefined, { signal });
      await watch.yieldToUser(signal);
      const sight = await this.#see(true);
      const move = await this.#moveFor(step, sight);
      const essence = ({ summary, risk, highlight }: Move): unknown => [summary, risk, highlight];
      if (!isDeepStrictEqual(essence(move), essence(judged))) throw new Error(CHANGED);
      const centre = move.highlight && centreOf(move.highlight);
      if (
        'target' in step &&
        centre &&
        sight.chrome.own.some(({ box, above }) => above && contains(box, centre))
      )
        throw new Error("One of Jarvis's own windows is in the way.");
      const recheck = async (into: Control | undefined): Promise<void> => {
        const { chrome } = await watch.check(true);
        const stays = !chrome.focused && (await this.#hands.frontKey()) === sight.scene.front?.key;
        if (!stays || (into && !(await this.#screen.hasFocus(into))))
          throw new Error('The focus moved, so I broke off. Observe the screen again.');
      };
      const checkLock = async (): Promise<void> => {
        await watch.checkLock();
        signal.throwIfAborted();
      };
      const proceed = async (): Promise<void> => {
        // The user may have put the pointer or the focus anywhere.
        if (await watch.yieldToUser(signal))
          throw new Error(
            'The user took over for a moment, so the step broke off part of the way. Observe the screen again.',
          );
        await checkLock();
      };
      await proceed();
      await move.perform({ proceed, checkLock, recheck, signal });
    } finally {
      await watch.show({ target: undefined });
    }
  }

  #moveFor(step: Step, { scene, chrome }: Sight): Promise<Move> {
    const only = this.watch.grant.application;
    return moveFor(step, {
      scene,
      chrome,
      only,
      hands: this.#hands,
      listing: this.#listing,
      viewport: this.#viewport,
    });
  }

  async #see(underWay: boolean, tries = 1): Promise<Sight> {
    const checked = await this.watch.check(underWay);
    const { front, controls, others } = await this.#screen.read('controls');
    if (tries > 1 && (!front || isOwn(front.application)))
      return sleep(SETTLE.everyMs).then(() => this.#see(underWay, tries - 1));
    const only = this.watch.grant.application;
    const open = (application?: string): boolean =>
      !isOwn(application) && isAllowed(application, only);
    const scene = {
      front:
        front &&
        (isAllowed(front.application, only) ? front : { ...front, title: '(outside the grant)' }),
      controls: open(front?.application) ? controls : [],
      others: others.filter(({ application }) => open(application)),
    };
    const centre = front?.box && centreOf(front.box);
    if (!centre || contains(checked.bitmap.monitor, centre)) return { ...checked, scene };
    const monitor = (await this.#screen.monitors()).find((one) => contains(one, centre));
    if (monitor) await this.watch.show({ monitor });
    return { ...(await this.watch.check(underWay)), scene };
  }

  async #settle(before: Sight, signal: AbortSignal): Promise<Sight> {
    const start = performance.now();
    for (let last: Sight | undefined; ;) {
      await sleep(SETTLE.everyMs, undefined, { signal });
      const now = await this.#see(true);
      const waited = performance.now() - start;
      const still = last !== undefined && !hasChanged(last, now);
      if (
        waited > SETTLE.longestMs ||
        (still && (waited > SETTLE.forAnyChangeMs || hasChanged(before, now)))
      )
        return now;
      last = now;
    }
  }

  #report(listed: string, { scene, bitmap }: Sight, screenshot: Screenshot): ToolOutput {
    const steps = this.#screen.hands ? `\n${this.watch.grant.stepsLeft} steps left.` : '';
    if (screenshot !== 'always' && scene.controls.length > 0) return { text: listed + steps };
    if (screenshot === 'in a later step')
      return { text: `${listed}\nThe last step of this batch gives the screenshot.${steps}` };
    const small = shrink(bitmap, this.#longestSide, this.#shownPart(scene, bitmap));
    const { monitor, width, height } = small;
    this.#viewport = { monitor, width, height };
    const data = encodePng(small).toString('base64');
    const images = [{ type: 'image/png' as const, data, width, height }];
    return { text: `${listed}\nThe screenshot is ${width} by ${height}.${steps}`, images };
  }

  #shownPart({ front }: Scene, { monitor }: Bitmap): Rect | undefined {
    const only = this.watch.grant.application;
    if (only === undefined) return undefined;
    return (
      (isAllowed(front?.application, only) ? front?.box : undefined) ?? { ...monitor, width: 0 }
    );
  }
}

function hasChanged(a: Sight, b: Sight): boolean {
  const chrome = [...a.chrome.own, ...b.chrome.own]
    .filter(({ above }) => above)
    .map(({ box }) => grown(box, 2));
  return !isDeepStrictEqual(a.scene, b.scene) || differ(a.bitmap, b.bitmap, chrome);
}
