import type { AssistantEvent } from '../protocol/events.ts';
import { FromHud, type ToHud } from '../protocol/pages.ts';
import type { UserCommand } from '../protocol/shell-channel.ts';
import { fit, FLOATING, HUD_STRIP } from './floating.ts';
import { Page } from './page.ts';

export interface HudActions {
  command: (command: UserCommand) => void;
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
  };
  /** What a new window needs to catch up: the events since the latest turn began. */
  #recent: AssistantEvent[] = [];
  #hotkey: string | undefined;

  constructor(actions: HudActions) {
    this.#actions = actions;
  }

  set hotkey(hotkey: string | undefined) {
    this.#hotkey = hotkey;
    this.#setUp();
  }

  show(event: AssistantEvent): void {
    const wasListening = this.#status.state === 'listening';
    const listens = event.type === 'status' && event.state === 'listening' && !wasListening;
    if (listens || event.type === 'turn_started' || (event.type === 'ring' && !this.#open))
      this.#recent = [];
    if (event.type === 'status') this.#status = event;
    else if (event.type !== 'progress') this.#recent.push(event);

    const spoken = listens || (event.type === 'turn_started' && event.source === 'voice');
    if (this.#open) this.#open.page.send(event);
    else if (spoken || event.type === 'notice' || event.type === 'ring') this.peek();
  }

  level(level: number): void {
    this.#open?.page.send({ type: 'level', level });
  }

  /** Shows the HUD and leaves the keyboard where it is. */
  peek(): void {
    if (!this.#open) this.#create(false);
  }

  /** Shows the HUD with the keyboard in its text box. */
  raise(): void {
    if (this.#open?.typing) this.#open.page.window.focus();
    else this.#create(true);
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
        } else this.#obey(message);
      },
      onGone: () => (this.#open = undefined),
    });
    this.#open = { page, typing };
    this.#setUp();
    for (const event of [this.#status, ...this.#recent]) page.send(event);
  }

  #obey(message: Exclude<FromHud, { type: 'resize' }>): void {
    switch (message.type) {
      case 'close':
        this.#close();
        break;
      case 'type':
        this.raise();
        break;
      case 'quit':
        this.#actions.quit();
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
