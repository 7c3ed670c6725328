import { setTimeout as sleep } from 'node:timers/promises';
import type { ScreenLock } from '../platform/screen/lock.ts';
import { CHROME_RGB, type ChromeReport, type ChromeView } from '../protocol/chrome.ts';
import type { Rect } from '../protocol/geometry.ts';
import { shows, type Bitmap } from './bitmap.ts';
import { Barred, barrierTo, type Barrier, type Grant } from './gates.ts';
import type { Screen } from './screen.ts';

/** The chrome is the border and the pill, which show the user that Jarvis is using the screen. */
export interface Chrome {
  /** The first call puts it up. No later one brings back what has been hidden. */
  draw(view: ChromeView): Promise<ChromeReport>;
  hide(): void;
  /** It isn't on the screen that is worked on, so only the shell can say that it shows. */
  offScreen?: boolean;
}

export interface Surroundings {
  chrome: Chrome;
  lock: Pick<ScreenLock, 'state'>;
  isConfirming: () => boolean;
  /** Tells whether the user is speaking, which may be to say stop. */
  isSpeaking: () => boolean;
}

export interface Checked {
  chrome: ChromeReport;
  bitmap: Bitmap;
}

const POLL_MS = 200;
/** The mouse must lie still for this long before a run goes on. */
const REST_MS = 1500;
const PAINT_MS = 60;
/** The chrome takes a while to be painted, and longer at first than after it has moved. */
const PAINT_TRIES = { first: 50, later: 5 };

/** Holds one grant to its gates, at each step and in between. */
export class Watch {
  readonly grant: Grant;
  readonly #screen: Screen;
  readonly #around: Surroundings;
  readonly #over = new AbortController();
  #view: ChromeView;
  #seen = false;
  #disturbedAt = -Infinity;

  constructor(grant: Grant, screen: Screen, monitor: Rect, around: Surroundings) {
    this.grant = grant;
    this.#screen = screen;
    this.#around = around;
    this.#view = { task: grant.task, paused: false, monitor };
    void this.#patrol();
  }

  /** Fires with the `Barred` that ended the grant. */
  get signal(): AbortSignal {
    return this.#over.signal;
  }

  end(barrier: Barrier): void {
    this.#over.abort(new Barred(barrier));
  }

  /** Gives nothing when the shell doesn't answer. */
  async show(change: Partial<ChromeView> = {}): Promise<ChromeReport | undefined> {
    if (this.signal.aborted) return undefined;
    this.#view = {
      ...this.#view,
      ...change,
      stepsLeft: this.#screen.hands && this.grant.stepsLeft,
    };
    return this.#around.chrome.draw(this.#view).catch(() => undefined);
  }

  /** Throws `Barred` unless every gate is open. The shell's word for the chrome isn't enough: an overview can cover it. */
  async check(underWay: boolean): Promise<Checked> {
    const { lock, isConfirming } = this.#around;
    for (let tries = PAINT_TRIES[this.#seen ? 'later' : 'first']; ; tries--) {
      const [state, chrome] = await Promise.all([lock.state(), this.show()]);
      this.signal.throwIfAborted();
      const mayLook = state === 'unlocked' && chrome?.showing === true;
      const bitmap = mayLook ? await this.#screen.capture(this.#view.monitor) : undefined;
      const placed =
        bitmap && this.#view.monitor.width === 0
          ? await this.show({ monitor: bitmap.monitor })
          : chrome;
      const seen =
        bitmap !== undefined &&
        placed !== undefined &&
        (this.#around.chrome.offScreen ??
          shows(bitmap, placed.marks, CHROME_RGB, this.#screen.coverableEdges));
      if (mayLook && !seen && tries > 1) {
        // A menu may have opened over it.
        this.#screen.raise?.(chrome.ids);
        await sleep(PAINT_MS);
        continue;
      }
      this.#seen ||= seen;
      const barrier = barrierTo(this.grant, {
        now: Date.now(),
        lock: state,
        chrome: seen,
        confirming: isConfirming(),
        underWay,
      });
      if (barrier === 'confirming') throw new Barred(barrier);
      if (barrier) this.end(barrier);
      this.signal.throwIfAborted();
      return { chrome: placed, bitmap } as Checked;
    }
  }

  /** Ends the grant, and throws, unless the screen is known to be unlocked at this moment. */
  async checkLock(): Promise<void> {
    const state = await this.#around.lock.state();
    if (state !== 'unlocked') this.end(state);
    this.signal.throwIfAborted();
  }

  /** Waits while the user has the mouse or is speaking, and gives whether it had to. */
  async yieldToUser(signal: AbortSignal): Promise<boolean> {
    let waited = false;
    for (; await this.#userIsBusy(); waited = true) await sleep(PAINT_MS, undefined, { signal });
    signal.throwIfAborted();
    if (this.#around.isConfirming()) throw new Barred('confirming');
    return waited;
  }

  async #userIsBusy(): Promise<boolean> {
    if (await this.#screen.hands?.disturbed()) this.#disturbedAt = performance.now();
    const paused = this.#around.isSpeaking() || performance.now() - this.#disturbedAt < REST_MS;
    if (paused !== this.#view.paused) await this.show({ paused });
    return paused;
  }

  /** A lock, or a hidden chrome, ends the grant even if it is over before the next step. */
  async #patrol(): Promise<void> {
    try {
      for (;;) {
        await sleep(POLL_MS, undefined, { signal: this.signal });
        const [lock, chrome] = await Promise.all([
          this.#around.lock.state(),
          this.show(),
          this.#userIsBusy(),
        ]);
        const barrier = barrierTo(this.grant, {
          now: Date.now(),
          lock,
          chrome: chrome?.showing ?? false,
          confirming: false,
          underWay: true,
        });
        if (barrier) this.end(barrier);
      }
    } catch {
      this.end('chrome');
    }
  }
}
