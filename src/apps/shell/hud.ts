import { setPriority } from 'node:os';
import { loudnessOf } from '../../lib/audio/samples.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import { FromHud, type ToHud } from '../../protocol/pages.ts';
import type { UserCommand } from '../../protocol/shell-channel.ts';
import { attempt } from '../../lib/errors.ts';
import { fit, FLOATING, HUD_STRIP } from './floating.ts';
import { Page } from './page.ts';

/** Each drawn frame takes time from recognition and speech, so the meter moves in steps. */
const REDRAW_MS = 120;
const METER_STEPS = 6;
const NOT_DRAWN = { at: 0, loudness: -1 };

export interface HudActions {
  command: (command: UserCommand) => void;
  open: () => void;
  quit: () => void;
}

/**
 * The HUD's window. On Linux a window can't become focusable once made, so there are two kinds: one
 * that floats past the window manager for spoken turns, and one for typing. Either shows the same events.
 */
export class Hud {
  readonly #actions: HudActions;
  #open: { page: Page<FromHud, ToHud>; typing: boolean } | undefined;
  #status: Extract<AssistantEvent, { type: 'status' }> = {
    type: 'status',
    state: 'idle',
    muted: false,
    wakeWord: false,
  };
  /** What a new window needs to catch up: the events since the latest turn began. */
  #recent: AssistantEvent[] = [];
  #hotkey: string | undefined;
  #aside = false;
  #peak = 0;
  #drawn = NOT_DRAWN;

  constructor(actions: HudActions) {
    this.#actions = actions;
  }

  set hotkey(hotkey: string | undefined) {
    this.#hotkey = hotkey;
    this.#setUp();
  }

  show(event: AssistantEvent): void {
    if (event.type === 'computer_use') {
      this.#makeWay(event.active);
      return;
    }
    const listens = event.type === 'attending';
    if (
      listens ||
      event.type === 'turn_started' ||
      (['ring', 'routine'].includes(event.type) && !this.#open)
    )
      this.#recent = [];
    if (event.type === 'status') this.#status = event;
    else if (event.type !== 'progress' && event.type !== 'partial') this.#recent.push(event);

    if (listens) this.#drawn = NOT_DRAWN;

    const spoken = listens || (event.type === 'turn_started' && event.source === 'voice');
    if (this.#open) this.#open.page.send(event);
    else if (spoken || ['notice', 'ring', 'routine'].includes(event.type)) this.peek();
  }

  level(level: number): void {
    if (this.#status.state !== 'listening') return;
    this.#peak = Math.max(this.#peak, level);
    if (performance.now() - this.#drawn.at < REDRAW_MS) return;
    const loudness = Math.round(METER_STEPS * loudnessOf(this.#peak)) / METER_STEPS;
    if (loudness !== this.#drawn.loudness)
      this.#open?.page.send({ type: 'level', level: loudness });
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

  /** While Jarvis uses the screen the pill stands in for the HUD, which would cover its targets. */
  #makeWay(aside: boolean): void {
    if (aside === this.#aside) return;
    this.#aside = aside;
    if (aside) this.#close();
    else this.peek();
  }

  #create(typing: boolean): void {
    this.#close();
    const page: Page<FromHud, ToHud> = new Page({
      name: 'hud',
      window: { ...FLOATING, title: 'Jarvis', focusable: typing, skipTaskbar: true },
      accepts: FromHud,
      onMessage: (message) => {
        if (message.type === 'resize') {
          const limit = this.#status.state === 'confirming' ? HUD_STRIP : Infinity;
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
    this.#drawn = NOT_DRAWN;
    this.#open = { page, typing };
    this.#setUp();
    for (const event of [this.#status, ...this.#recent]) page.send(event);
  }

  #handle(message: Exclude<FromHud, { type: 'resize' }>): void {
    switch (message.type) {
      case 'close':
        this.#close();
        break;
      case 'type':
        this.raise();
        break;
      case 'open':
      case 'quit':
        this.#actions[message.type]();
        break;
      default:
        this.#actions.command(message);
    }
  }

  #setUp(): void {
    this.#open?.page.send({ type: 'setup', typing: this.#open.typing, hotkey: this.#hotkey });
  }

  #close(): void {
    this.#open?.page.close();
    this.#open = undefined;
  }
}
