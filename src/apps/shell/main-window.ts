import { screen } from 'electron';
import type { WindowPage } from '../../protocol/window-api.ts';
import { FromMain, type ToMain } from '../../protocol/pages.ts';
import { Page } from './page.ts';

const SIZE = { width: 920, height: 640 };

/** The main window is made when it is asked for, and freed when it is closed. */
export class MainWindow {
  readonly #onMessage: (message: FromMain) => void;
  readonly #onClosed: () => void;
  #page: Page<FromMain, ToMain> | undefined;

  constructor(onMessage: (message: FromMain) => void, onClosed: () => void) {
    this.#onClosed = onClosed;
    this.#onMessage = onMessage;
  }

  open(page?: WindowPage): void {
    if (!this.#page) this.#create().send({ type: 'page', page: page ?? 'conversations' });
    else {
      if (page) this.#page.send({ type: 'page', page });
      this.#page.window.restore();
      this.#page.window.show();
    }
  }

  send(message: ToMain): void {
    this.#page?.send(message);
  }

  #create(): Page<FromMain, ToMain> {
    const room = screen.getPrimaryDisplay().workAreaSize;
    const page = new Page<FromMain, ToMain>({
      name: 'main',
      window: {
        title: 'Jarvis',
        width: Math.min(SIZE.width, room.width),
        height: Math.min(SIZE.height, room.height),
        minWidth: 420,
        minHeight: 320,
      },
      accepts: FromMain,
      onMessage: this.#onMessage,
      onGone: () => {
        this.#page = undefined;
        this.#onClosed();
      },
    });
    page.window.webContents.once('did-finish-load', page.window.show.bind(page.window));
    return (this.#page = page);
  }
}
