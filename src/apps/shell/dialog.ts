import { FromDialog } from '../../protocol/pages.ts';
import type { Answer, Confirmation } from '../../protocol/requests.ts';
import type { ToDaemon } from '../../protocol/shell-channel.ts';
import { fit, FLOATING, HUD_STRIP } from './floating.ts';
import { Page } from './page.ts';

const GAP = 8;

/** The confirmation dialog. Only its own page can approve, and closing it any other way refuses. */
export class Dialog {
  readonly #send: (message: ToDaemon) => void;
  #open: { id: number; page: Page<FromDialog, Confirmation> } | undefined;

  constructor(send: (message: ToDaemon) => void) {
    this.#send = send;
  }

  ask(id: number, confirmation: Confirmation): void {
    this.withdraw();
    const give = (answer: Answer): void => {
      this.withdraw(id);
      this.#send({ type: 'answer', id, answer });
    };
    const page: Page<FromDialog, Confirmation> = new Page({
      name: 'dialog',
      window: { ...FLOATING, title: 'Jarvis: confirm' },
      accepts: FromDialog,
      onMessage: (message) => {
        if (message.type === 'answer') give(message.answer);
        else {
          fit(page.window, message.height, HUD_STRIP + GAP);
          if (page.window.isVisible()) return;
          page.window.show();
          this.#send({ type: 'shown', id });
        }
      },
      onGone: () => {
        give('no');
      },
    });
    page.send(confirmation);
    this.#open = { id, page };
  }

  /** With no id, whichever is open. */
  withdraw(id = this.#open?.id): void {
    if (!this.#open || this.#open.id !== id) return;
    this.#open.page.close();
    this.#open = undefined;
  }
}
