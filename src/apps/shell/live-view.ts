import type { ChromeReport } from '../../protocol/chrome.ts';
import { FromPill, type ToLiveView } from '../../protocol/pages.ts';
import { Page } from './page.ts';

/** Shows the user a private desktop in a window. It doesn't take their keyboard, and passes no input on. */
export class LiveView {
  readonly #onButton: (button: 'stop' | 'extend') => void;
  #open: { page: Page<FromPill, ToLiveView>; ready: Promise<undefined> } | undefined;

  constructor(onButton: (button: 'stop' | 'extend') => void) {
    this.#onButton = onButton;
  }

  async draw(view: ToLiveView): Promise<ChromeReport> {
    const { page, ready } = (this.#open ??= this.#create());
    page.send(view);
    await ready;
    const { window } = page;
    return {
      showing: !window.isDestroyed() && window.isVisible() && !window.isMinimized(),
      marks: [],
      ids: [],
      own: [],
      focused: false,
    };
  }

  hide(): void {
    this.#open?.page.close();
    this.#open = undefined;
  }

  #create(): { page: Page<FromPill, ToLiveView>; ready: Promise<undefined> } {
    const ready = Promise.withResolvers<undefined>();
    let shown = false;
    const page: Page<FromPill, ToLiveView> = new Page({
      name: 'live',
      window: {
        title: 'Jarvis: private desktop',
        width: 640,
        height: 448,
        minWidth: 400,
        minHeight: 298,
        useContentSize: true,
      },
      accepts: FromPill,
      onMessage: ({ type }) => {
        if (type !== 'drawn') this.#onButton(type);
        else if (!shown) {
          shown = true;
          page.window.showInactive();
          ready.resolve(undefined);
        }
      },
      onGone: () => {
        ready.resolve(undefined);
      },
    });
    return { page, ready: ready.promise };
  }
}
