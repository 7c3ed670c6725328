import { FromDialog, type ToDialog } from '../../protocol/pages.ts';
import type { Answer } from '../../protocol/requests.ts';
import { fit, FLOATING, HUD_STRIP } from './floating.ts';
import { Page } from './page.ts';

const GAP = 8;

/** Shows the confirmation dialog. Only its own page can approve, and closing it any other way refuses. */
export class Dialog {
  #refuseOpenDialog: (() => void) | undefined;

  /** The dialog closes when the signal fires, and when another question takes its place. */
  ask(confirmation: ToDialog, signal: AbortSignal, onShown: () => void): Promise<Answer> {
    this.#refuseOpenDialog?.();
    const { promise, resolve } = Promise.withResolvers<Answer>();
    const close = (answer: Answer): void => {
      if (this.#refuseOpenDialog !== refuse) return;
      this.#refuseOpenDialog = undefined;
      page.close();
      resolve(answer);
    };
    const refuse = (): void => {
      close('no');
    };
    const page: Page<FromDialog, ToDialog> = new Page({
      name: 'dialog',
      window: { ...FLOATING, title: 'Jarvis: confirm' },
      accepts: FromDialog,
      onMessage: (message) => {
        if (message.type === 'answer') close(message.answer);
        else {
          fit(page.window, message.height, HUD_STRIP + GAP);
          if (page.window.isVisible()) return;
          page.window.show();
          onShown();
        }
      },
      onGone: refuse,
    });
    page.send(confirmation);
    this.#refuseOpenDialog = refuse;
    signal.addEventListener('abort', refuse);
    return promise;
  }
}
