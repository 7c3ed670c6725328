import { screen } from 'electron';
import type { AssistantEvent } from '../../protocol/events.ts';
import { FromMain, type Destination, type ToMain } from '../../protocol/pages.ts';
import { EventReplay } from './event-replay.ts';
import { Page } from './page.ts';

const SIZE = { width: 1000, height: 700 };

type Request = Exclude<FromMain, { type: 'secret_drafts' | 'shows_conversation' }>;

export interface MainWindowListeners {
  onMessage: (message: Request) => void;
  /** It is told whether the user has the current conversation in front of them. */
  onShowsConversation: (isShown: boolean) => void;
  /** The window manager has put the new window in front. */
  onShown: () => void;
  onClosed: () => void;
}

/** The main window is made when it is asked for, and freed when it is closed. */
export class MainWindow {
  readonly #listeners: MainWindowListeners;
  readonly #replay = new EventReplay();
  #secretDrafts: Record<string, string> = {};
  #showsConversation = false;
  #page: Page<FromMain, ToMain> | undefined;

  constructor(listeners: MainWindowListeners) {
    this.#listeners = listeners;
  }

  /** With no destination, a window that is already open stays where it is. */
  open({ page, turn }: Partial<Destination>): void {
    const wasOpen = this.#page !== undefined;
    const { window } = this.#page ?? this.#create();
    if (page ?? turn ?? !wasOpen) this.send({ type: 'page', page: page ?? 'conversations', turn });
    if (!wasOpen) return;
    window.restore();
    window.show();
  }

  show(event: AssistantEvent): void {
    this.#replay.add(event);
    this.send(event);
  }

  send(message: ToMain): void {
    if (message.type === 'restarted') this.#replay.dropTurns();
    this.#page?.send(message);
  }

  #tellWhatShows(showsConversation: boolean): void {
    this.#showsConversation = showsConversation;
    this.#listeners.onShowsConversation(
      showsConversation && this.#page?.window.isFocused() === true,
    );
  }

  #create(): Page<FromMain, ToMain> {
    const room = screen.getPrimaryDisplay().workAreaSize;
    const page = new Page<FromMain, ToMain>({
      name: 'main',
      window: {
        title: 'Jarvis',
        width: Math.min(SIZE.width, room.width),
        height: Math.min(SIZE.height, room.height),
        minWidth: 360,
        minHeight: 320,
      },
      accepts: FromMain,
      onMessage: (message) => {
        if (message.type === 'secret_drafts') this.#secretDrafts = message.drafts;
        else if (message.type === 'shows_conversation') this.#tellWhatShows(message.isShown);
        else this.#listeners.onMessage(message);
      },
      onGone: () => {
        this.#page = undefined;
        this.#tellWhatShows(false);
        this.#listeners.onClosed();
      },
    });
    page.window.webContents.once('did-finish-load', page.window.show.bind(page.window));
    const onFocusChanged = (): void => {
      this.#tellWhatShows(this.#showsConversation);
    };
    page.window.once('focus', this.#listeners.onShown);
    page.window.on('focus', onFocusChanged).on('blur', onFocusChanged);
    page.send({ type: 'secret_drafts', drafts: this.#secretDrafts });
    for (const event of this.#replay.events) page.send(event);
    return (this.#page = page);
  }
}
