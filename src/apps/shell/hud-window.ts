import { setPriority } from 'node:os';
import { BaseWindow, WebContentsView } from 'electron';
import { attempt } from '../../lib/errors.ts';
import type { OpenHud, ToHud } from '../../protocol/hud.ts';
import { FromHud } from '../../protocol/pages.ts';
import { fit, FLOATING, UNFOCUSABLE } from './floating.ts';
import { PageChannel, sandboxFor, windowDefaults } from './page.ts';

/** On Linux a window can't become focusable once made. A floating one leaves the keyboard alone, and one for typing takes it. */
export type HudKind = 'floating' | 'typing';

export type HudRequest = Exclude<FromHud, { type: 'resize' | 'drawn' }>;

interface LoadedPage {
  view: WebContentsView;
  channel: PageChannel<FromHud, ToHud>;
}

/**
 * The HUD's page stays loaded, so it opens at once and keeps what was typed. It gets a new window each time, since
 * a floating window that is hidden and shown again can't be raised above those that were opened meanwhile.
 */
export class HudWindow {
  readonly #onRequest: (request: HudRequest) => void;
  #page: LoadedPage | undefined;
  #open: { window: BaseWindow; kind: HudKind } | undefined;
  /** Until the page has drawn anew, its last picture is of the time before it was closed. */
  #isDrawn = false;
  #height = { wanted: 0, limit: Infinity };

  constructor(onRequest: (request: HudRequest) => void) {
    this.#onRequest = onRequest;
  }

  /** A closed HUD has no kind. */
  get kind(): HudKind | undefined {
    return this.#open?.kind;
  }

  load(): LoadedPage {
    return (this.#page ??= this.#createPage());
  }

  open(kind: HudKind): void {
    const before = this.#open;
    if (before?.kind === kind) {
      if (kind === 'typing') before.window.focus();
      return;
    }
    const { view } = this.load();
    const defaults = windowDefaults();
    const window = new BaseWindow({
      ...defaults,
      ...FLOATING,
      ...(kind === 'floating' && UNFOCUSABLE),
      title: 'Jarvis',
      skipTaskbar: true,
    });
    window.on('focus', view.webContents.focus.bind(view.webContents));
    // The window manager can close it too.
    window.on('close', this.#onRequest.bind(null, { type: 'close' }));
    view.setBackgroundColor(defaults.backgroundColor);
    before?.window.contentView.removeChildView(view);
    window.contentView.addChildView(view);
    this.#open = { window, kind };
    this.#fit();
    if (this.#isDrawn) this.#reveal();
    before?.window.destroy();
  }

  draw(view: OpenHud, heightLimit: number): void {
    if (!this.#open) return;
    this.#page?.channel.send(view);
    if (heightLimit === this.#height.limit) return;
    this.#height.limit = heightLimit;
    this.#fit();
  }

  close(): void {
    if (!this.#open || !this.#page) return;
    const { window } = this.#open;
    const { view, channel } = this.#page;
    this.#open = undefined;
    this.#isDrawn = false;
    channel.send('closed');
    window.contentView.removeChildView(view);
    window.destroy();
  }

  #createPage(): LoadedPage {
    const view = new WebContentsView({ webPreferences: sandboxFor('hud') });
    const { webContents } = view;
    // Drawing can wait for the voice.
    webContents.once('did-finish-load', () =>
      attempt(() => {
        setPriority(webContents.getOSProcessId(), 10);
      }),
    );
    webContents.once('render-process-gone', () => {
      this.close();
      this.#page = undefined;
      webContents.close();
    });
    const channel = new PageChannel<FromHud, ToHud>(webContents, {
      name: 'hud',
      accepts: FromHud,
      onMessage: this.#receive.bind(this),
    });
    return { view, channel };
  }

  #receive(message: FromHud): void {
    if (!this.#open) return;
    if (message.type === 'resize') {
      this.#height.wanted = message.height;
      this.#fit();
    } else if (message.type === 'drawn') {
      this.#isDrawn = true;
      this.#reveal();
    } else this.#onRequest(message);
  }

  #fit(): void {
    if (!this.#open) return;
    const size = fit(this.#open.window, Math.min(this.#height.wanted, this.#height.limit));
    this.#page?.view.setBounds({ x: 0, y: 0, ...size });
  }

  #reveal(): void {
    if (this.#open?.kind !== 'typing') this.#open?.window.showInactive();
    else {
      this.#open.window.show();
      this.#page?.view.webContents.focus();
    }
  }
}
