import { loudnessOf } from '../../lib/audio/samples.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import type { Destination } from '../../protocol/pages.ts';
import { isQuietRequest } from '../../protocol/quiet-turns.ts';
import type { UserCommand } from '../../protocol/shell-channel.ts';
import { HUD_STRIP } from './floating.ts';
import {
  afterClosing,
  afterCrash,
  afterDismissing,
  afterPress,
  afterUndo,
  EMPTY,
  update,
  withoutRead,
} from './hud-view.ts';
import { HudWindow, type HudRequest } from './hud-window.ts';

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

/** Decides when the HUD is open, and what it shows. */
export class Hud {
  readonly #actions: HudActions;
  readonly #window = new HudWindow(this.#handle.bind(this));
  #view = EMPTY;
  #pendingDraw: NodeJS.Timeout | undefined;
  #hotkey: string | undefined;
  /** These requests were still waiting when their conversation was left, and will only report that they stopped. */
  #abandoned: string[] = [];
  #isShownElsewhere = false;
  #aside = false;
  #closedForDialog = false;
  #peak = 0;
  #drawn = NOT_DRAWN;

  constructor(actions: HudActions) {
    this.#actions = actions;
  }

  /** Gives the name that the assistant goes by. */
  get name(): string {
    return this.#view.name;
  }

  /** While another window shows the conversation, a spoken turn doesn't open the HUD. */
  set isShownElsewhere(isShown: boolean) {
    const hasLeft = this.#isShownElsewhere && !isShown;
    this.#isShownElsewhere = isShown;
    // An open microphone must always be in sight.
    if (hasLeft && this.#view.state === 'listening') this.peek();
  }

  set hotkey(hotkey: string | undefined) {
    this.#hotkey = hotkey;
    this.#draw();
  }

  /** Gets the page ready, so that the hotkey needn't wait for it. */
  load(): void {
    this.#window.load();
  }

  show(event: AssistantEvent): void {
    if ('turn' in event && this.#abandoned.includes(event.turn)) return;
    if (event.type === 'computer_use') {
      this.#makeWay(event.active);
      return;
    }
    const now = Date.now();
    // The screen may be locked when one of these opens the HUD, so what was read before mustn't come back with it.
    const unasked = ['ring', 'routine', 'job_finished', 'dictation_kept', 'notice'].includes(
      event.type,
    );
    if (unasked && !this.#window.kind) this.#view = withoutRead(this.#view, now);
    const before = this.#view;
    this.#view = update(before, event, now);
    if (this.#view === before) return;

    const listens = event.type === 'attending';
    if (listens) this.#drawn = NOT_DRAWN;
    const spoken = listens || (event.type === 'turn_started' && event.source === 'voice');
    const dictates = listens && event.dictation;
    if (!this.#window.kind) {
      if ((spoken && !this.#isShownElsewhere) || dictates || unasked) this.peek();
    } else if (STREAMED.includes(event.type))
      this.#pendingDraw ??= setTimeout(this.#draw.bind(this), STREAM_MS);
    else this.#draw();
  }

  /** Empties the HUD for a new conversation. Jobs go on, so their rows stay. */
  clear(): void {
    this.#abandoned = this.#view.waiting.map(({ turn }) => turn);
    this.#view = { ...this.#view, entries: [], rings: [], partial: '' };
    this.#draw();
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
    if (this.#window.kind || this.#aside) return;
    this.#window.open('floating');
    this.#draw();
  }

  /** Shows the HUD with the keyboard in its text box. */
  raise(): void {
    this.#window.open('typing');
    this.#draw();
  }

  /** The HUD floats just where the desktop puts its own dialogs. A new request still opens it, since a dialog may never be answered. */
  uncoverDialog(isAsking: boolean): void {
    if (isAsking) {
      this.#closedForDialog ||= this.#window.kind !== undefined;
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

  #handle(message: HudRequest): void {
    switch (message.type) {
      case 'close':
        this.#putAway();
        break;
      case 'read': {
        // The user may have called the HUD up again while this message was on its way.
        const isSameWindow = message.typing === (this.#window.kind === 'typing');
        if (isSameWindow && this.#view.state === 'idle') this.#putAway();
        break;
      }
      case 'type':
        this.raise();
        break;
      case 'open':
        // The HUD would lie over the main window.
        this.#putAway();
        this.#actions.open(message);
        break;
      case 'quit':
        this.#actions.quit();
        break;
      case 'dismiss_ring':
        this.#view = afterDismissing(this.#view, message.id);
        this.#draw();
        this.#actions.command(message);
        break;
      case 'ask':
        if (isQuietRequest(message.text)) this.#view = afterPress(this.#view, Date.now());
        if (message.about !== undefined) this.#view = afterUndo(this.#view, message.about);
        this.#actions.command(message);
        break;
      default:
        this.#actions.command(message);
    }
  }

  #putAway(): void {
    // Files that are out of sight mustn't go along with a later request.
    if (this.#view.attachments.length > 0) this.#actions.command({ type: 'detach' });
    this.#view = afterClosing(this.#view);
    this.close();
  }

  #draw(): void {
    clearTimeout(this.#pendingDraw);
    this.#pendingDraw = undefined;
    const view = { ...this.#view, typing: this.#window.kind === 'typing', hotkey: this.#hotkey };
    this.#window.draw(view, view.state === 'confirming' ? HUD_STRIP : Infinity);
  }

  close(): void {
    this.#window.close();
  }
}
