import { setPriority } from 'node:os';
import { loudnessOf } from '../../lib/audio/samples.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import type { ToHud } from '../../protocol/hud.ts';
import { FromHud, type Destination } from '../../protocol/pages.ts';
import type { UserCommand } from '../../protocol/shell-channel.ts';
import { attempt } from '../../lib/errors.ts';
import { fit, FLOATING, HUD_STRIP, UNFOCUSABLE } from './floating.ts';
import {
  afterClosing,
  afterCrash,
  afterTick,
  afterUndo,
  EMPTY,
  update,
  withoutRead,
} from './hud-view.ts';
import { Page } from './page.ts';

/** Each drawn frame takes time from recognition and speech, so the meter moves in steps. */
const REDRAW_MS = 120;
const METER_STEPS = 6;
const NOT_DRAWN = { at: 0, loudness: -1 };
/** These events come faster than they are worth drawing. */
const STREAMED: AssistantEvent['type'][] = ['reply_delta', 'tool_progress', 'backlog'];
const STREAM_MS = 200;

export interface HudActions {
  command: (command: UserCommand) => void;
  open: (destination: Partial<Destination>) => void;
  quit: () => void;
}

/**
 * The HUD's window. On Linux a window can't become focusable once made, so there are two kinds: one
 * that floats past the window manager for spoken turns, and one for typing. Both show the same view.
 */
export class Hud {
  readonly #actions: HudActions;
  #open: { page: Page<FromHud, ToHud>; typing: boolean } | undefined;
  #view = EMPTY;
  #pendingDraw: NodeJS.Timeout | undefined;
  #hotkey: string | undefined;
  #aside = false;
  #closedForDialog = false;
  #peak = 0;
  #drawn = NOT_DRAWN;

  constructor(actions: HudActions) {
    this.#actions = actions;
  }

  set hotkey(hotkey: string | undefined) {
    this.#hotkey = hotkey;
    this.#draw();
  }

  show(event: AssistantEvent): void {
    if (event.type === 'computer_use') {
      this.#makeWay(event.active);
      return;
    }
    const now = Date.now();
    const unasked = ['ring', 'routine', 'job_finished', 'dictation_kept'].includes(event.type);
    if (unasked && !this.#open) this.#view = withoutRead(this.#view, now);
    const before = this.#view;
    this.#view = update(before, event, now);
    if (this.#view === before) return;

    const listens = event.type === 'attending';
    if (listens) this.#drawn = NOT_DRAWN;
    const spoken = listens || (event.type === 'turn_started' && event.source === 'voice');
    if (!this.#open) {
      if (spoken || unasked || event.type === 'notice') this.peek();
    } else if (STREAMED.includes(event.type))
      this.#pendingDraw ??= setTimeout(this.#draw.bind(this), STREAM_MS);
    else this.#draw();
  }

  /** Ends the cards of the turns that died with the daemon. */
  daemonCrashed(): void {
    this.#view = afterCrash(this.#view, Date.now());
    this.#draw();
  }

  level(level: number): void {
    if (this.#view.state !== 'listening') return;
    this.#peak = Math.max(this.#peak, level);
    if (performance.now() - this.#drawn.at < REDRAW_MS) return;
    const loudness = Math.round(METER_STEPS * loudnessOf(this.#peak)) / METER_STEPS;
    if (loudness !== this.#drawn.loudness) {
      this.#view = { ...this.#view, level: loudness };
      this.#draw();
    }
    this.#drawn = { at: performance.now(), loudness };
    this.#peak = 0;
  }

  /** Shows the HUD and leaves the keyboard where it is. */
  peek(): void {
    if (!this.#open && !this.#aside) this.#create(false);
  }

  /** Shows the HUD with the keyboard in its text box. */
  raise(): void {
    if (this.#open?.typing) this.#open.page.window.focus();
    else this.#create(true);
  }

  /** The HUD floats just where the desktop puts its own dialogs. A new request still opens it, since a dialog may never be answered. */
  uncoverDialog(isAsking: boolean): void {
    if (isAsking) {
      this.#closedForDialog ||= this.#open !== undefined;
      this.close();
    } else if (this.#closedForDialog) {
      this.#closedForDialog = false;
      this.peek();
    }
  }

  /** While Jarvis uses the screen the pill stands in for the HUD, which would cover its targets. */
  #makeWay(aside: boolean): void {
    if (aside === this.#aside) return;
    this.#aside = aside;
    if (aside) this.close();
    else this.peek();
  }

  #create(typing: boolean): void {
    this.close();
    const page: Page<FromHud, ToHud> = new Page({
      name: 'hud',
      window: { ...FLOATING, ...(!typing && UNFOCUSABLE), title: 'Jarvis', skipTaskbar: true },
      accepts: FromHud,
      onMessage: (message) => {
        if (message.type === 'resize') {
          const limit = this.#view.state === 'confirming' ? HUD_STRIP : Infinity;
          fit(page.window, Math.min(message.height, limit));
          if (!page.window.isVisible()) page.window[typing ? 'show' : 'showInactive']();
        } else this.#handle(message);
      },
      onGone: () => (this.#open = undefined),
    });
    // Drawing can wait for the voice.
    page.window.webContents.once('did-finish-load', () =>
      attempt(() => {
        setPriority(page.window.webContents.getOSProcessId(), 10);
      }),
    );
    this.#open = { page, typing };
    this.#draw();
  }

  #handle(message: Exclude<FromHud, { type: 'resize' }>): void {
    switch (message.type) {
      case 'close':
        // Files that are out of sight mustn't go along with a later request.
        if (this.#view.attachments.length > 0) this.#actions.command({ type: 'detach' });
        this.#view = afterClosing(this.#view);
        this.close();
        break;
      case 'type':
        this.raise();
        break;
      case 'open':
        this.#actions.open(message);
        break;
      case 'quit':
        this.#actions.quit();
        break;
      case 'ask':
        if (message.button?.role === 'ticks') this.#view = afterTick(this.#view, Date.now());
        if (message.about !== undefined) this.#view = afterUndo(this.#view, message.about);
        this.#actions.command(message);
        break;
      default:
        this.#actions.command(message);
    }
  }

  #draw(): void {
    clearTimeout(this.#pendingDraw);
    this.#pendingDraw = undefined;
    this.#open?.page.send({ ...this.#view, typing: this.#open.typing, hotkey: this.#hotkey });
  }

  close(): void {
    this.#open?.page.close();
    this.#open = undefined;
  }
}
