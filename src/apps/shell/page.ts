import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, type BrowserWindowConstructorOptions } from 'electron';
import type { z } from 'zod';

export const AUDIO_SESSION = 'audio';

export interface PageOptions<Incoming> {
  name: 'hud' | 'dialog' | 'audio' | 'pill' | 'main' | 'live';
  window?: BrowserWindowConstructorOptions;
  /** A page is trusted no further than this schema. */
  accepts: z.ZodType<Incoming>;
  onListening?: () => void;
  onMessage: (message: Incoming) => void;
  /** The window was closed or crashed, other than by `close()`. */
  onGone: () => void;
}

/** A page is a sandboxed window that can only exchange messages. */
export class Page<Incoming, Outgoing> {
  readonly window: BrowserWindow;
  readonly #onGone: () => void;
  /** Holds messages until the page listens. */
  #backlog: Outgoing[] | undefined = [];

  constructor({ name, window, accepts, onListening, onMessage, onGone }: PageOptions<Incoming>) {
    const dist = join(app.getAppPath(), 'dist');
    this.window = new BrowserWindow({
      show: false,
      icon: join(dist, 'icons', 'app.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1c1d21' : '#fafafb',
      ...window,
      webPreferences: {
        preload: join(dist, 'preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        // The spell checker would download its dictionaries.
        spellcheck: false,
        backgroundThrottling: false,
        // Only the audio page's session is given the microphone.
        partition: name === 'audio' ? AUDIO_SESSION : undefined,
      },
    });
    const { webContents } = this.window;
    webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    webContents.on('will-navigate', (event) => {
      event.preventDefault();
    });
    webContents.ipc.on('message', (_event, raw: unknown) => {
      const parsed = accepts.safeParse(raw);
      if (parsed.success && !this.window.isDestroyed()) onMessage(parsed.data);
    });
    webContents.ipc.once('listening', () => {
      const backlog = this.#backlog ?? [];
      this.#backlog = undefined;
      for (const message of backlog) this.send(message);
      onListening?.();
    });
    webContents.on('render-process-gone', () => {
      if (!this.window.isDestroyed()) this.window.destroy();
    });
    this.#onGone = onGone;
    this.window.on('closed', onGone);
    // Loading fails only when the window is closed before it is done.
    this.window.loadFile(join(dist, 'ui', `${name}.html`)).catch(() => undefined);
  }

  send(message: Outgoing): void {
    if (this.#backlog) this.#backlog.push(message);
    else if (!this.window.isDestroyed()) this.window.webContents.send('message', message);
  }

  close(): void {
    this.window.off('closed', this.#onGone);
    if (!this.window.isDestroyed()) this.window.destroy();
  }
}
