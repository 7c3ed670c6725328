import { join } from 'node:path';
import {
  app,
  BrowserWindow,
  nativeTheme,
  type BaseWindowConstructorOptions,
  type WebContents,
  type WebPreferences,
} from 'electron';
import type { z } from 'zod';

export const AUDIO_SESSION = 'audio';

type PageName = 'hud' | 'dialog' | 'audio' | 'pill' | 'main' | 'live';

interface ChannelOptions<Incoming> {
  name: PageName;
  /** A page is trusted no further than this schema. */
  accepts: z.ZodType<Incoming>;
  onListening?: () => void;
  onMessage: (message: Incoming) => void;
}

export interface PageOptions<Incoming> extends ChannelOptions<Incoming> {
  window?: BaseWindowConstructorOptions;
  /** The window was closed or crashed, other than by `close()`. */
  onGone: () => void;
}

const inDist = (...parts: string[]): string => join(app.getAppPath(), 'dist', ...parts);

/** Every window starts hidden, and in the colour that its page will have. */
export function windowDefaults(): { show: false; icon: string; backgroundColor: string } {
  return {
    show: false,
    icon: inDist('icons', 'app.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1c1d21' : '#fafafb',
  };
}

export function sandboxFor(name: PageName): WebPreferences {
  return {
    preload: inDist('preload.cjs'),
    sandbox: true,
    contextIsolation: true,
    // The spell checker would download its dictionaries.
    spellcheck: false,
    backgroundThrottling: false,
    // Only the audio page's session is given the microphone.
    partition: name === 'audio' ? AUDIO_SESSION : undefined,
  };
}

/** Loads a page, keeps it from going anywhere else, and exchanges messages with it. */
export class PageChannel<Incoming, Outgoing> {
  readonly #contents: WebContents;
  /** Holds messages until the page listens. */
  #backlog: Outgoing[] | undefined = [];

  constructor(
    contents: WebContents,
    { name, accepts, onListening, onMessage }: ChannelOptions<Incoming>,
  ) {
    this.#contents = contents;
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => {
      event.preventDefault();
    });
    contents.ipc.on('message', (_event, raw: unknown) => {
      const parsed = accepts.safeParse(raw);
      if (parsed.success) onMessage(parsed.data);
    });
    contents.ipc.once('listening', () => {
      const backlog = this.#backlog ?? [];
      this.#backlog = undefined;
      for (const message of backlog) this.send(message);
      onListening?.();
    });
    // Loading fails only when the page is closed before it is done.
    contents.loadFile(inDist('ui', `${name}.html`)).catch(() => undefined);
  }

  send(message: Outgoing): void {
    if (this.#backlog) this.#backlog.push(message);
    else if (!this.#contents.isDestroyed()) this.#contents.send('message', message);
  }
}

/** A page is a sandboxed window that can only exchange messages. */
export class Page<Incoming, Outgoing> {
  readonly window: BrowserWindow;
  readonly #channel: PageChannel<Incoming, Outgoing>;
  readonly #onGone: () => void;

  constructor({ name, window, accepts, onListening, onMessage, onGone }: PageOptions<Incoming>) {
    this.window = new BrowserWindow({
      ...windowDefaults(),
      ...window,
      webPreferences: sandboxFor(name),
    });
    const { webContents } = this.window;
    this.#channel = new PageChannel(webContents, {
      name,
      accepts,
      onListening,
      onMessage: (message) => {
        if (!this.window.isDestroyed()) onMessage(message);
      },
    });
    webContents.on('render-process-gone', () => {
      if (!this.window.isDestroyed()) this.window.destroy();
    });
    this.#onGone = onGone;
    this.window.on('closed', onGone);
  }

  send(message: Outgoing): void {
    if (!this.window.isDestroyed()) this.#channel.send(message);
  }

  close(): void {
    this.window.off('closed', this.#onGone);
    if (!this.window.isDestroyed()) this.window.destroy();
  }
}
