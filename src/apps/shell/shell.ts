import { app, powerMonitor, session } from 'electron';
import { loudnessOf, peakOf } from '../../lib/audio/samples.ts';
import type { WindowPage } from '../../protocol/window-api.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import { HotkeyName, type HotkeyKeys } from '../../protocol/hotkeys.ts';
import type { Destination } from '../../protocol/pages.ts';
import { RpcServer } from '../../protocol/rpc.ts';
import { shellMethods, type ToShell, type UserCommand } from '../../protocol/shell-channel.ts';
import { explain } from '../../lib/errors.ts';
import { CRASHED } from '../../lib/processes/crashes.ts';
import { AudioHost } from './audio-host.ts';
import { ScreenChrome } from './chrome.ts';
import type { DaemonProcess } from './daemon-process.ts';
import { Dialog } from './dialog.ts';
import { canGrab, Hotkey } from './hotkey.ts';
import { Hud } from './hud.ts';
import { LiveView } from './live-view.ts';
import { MainWindow } from './main-window.ts';
import { Tray } from './tray.ts';

/** Routes messages between the daemon and the desktop. It decides nothing. */
export class Shell {
  readonly #daemon: DaemonProcess;
  readonly #command = (command: UserCommand): void => {
    if (command.type === 'new_conversation') this.#hud.clear();
    this.#daemon.send({ type: 'command', command });
  };
  readonly #quit = (): void => {
    app.quit();
  };
  readonly #raise = (): void => {
    this.#hud.raise();
  };
  readonly #main: MainWindow = new MainWindow({
    onMessage: (message) => {
      if (message.type === 'quit') this.#quit();
      else if (message.type === 'find_devices') this.#audio.send(message);
      else if (message.type === 'rpc_call' || message.type === 'rpc_cancel')
        this.#daemon.send(message);
      else this.#command(message);
      // The welcome has seen the hotkey work, and says so where the HUD would cover it.
      if (message.type === 'stop') this.#hud.close();
    },
    onShowsConversation: (isShown) => {
      this.#hud.isShownElsewhere = isShown;
    },
    onShown: () => {
      this.#daemon.send({ type: 'main_window_shown' });
    },
    onClosed: () => {
      this.#daemon.send({ type: 'main_window_closed' });
    },
  });
  readonly #open = (destination: Partial<Destination> = {}): void => {
    this.#main.open(destination);
  };
  readonly #hud = new Hud({ command: this.#command, open: this.#open, quit: this.#quit });
  readonly #tray = new Tray({
    command: this.#command,
    raise: this.#raise,
    open: () => {
      this.#open();
    },
    quit: this.#quit,
  });
  readonly #hotkeys = {
    listen: new Hotkey(this.#command.bind(null, { type: 'hotkey', name: 'listen' })),
    dictate: new Hotkey(this.#command.bind(null, { type: 'hotkey', name: 'dictate' })),
  };
  readonly #dialog = new Dialog();
  readonly #audio = new AudioHost(
    (report) => {
      if (report.type === 'frames') {
        const peak = Math.max(...report.frames.map(({ samples }) => peakOf(samples)));
        this.#hud.level(peak);
        this.#main.send({ type: 'level', level: loudnessOf(peak) });
      }
      this.#daemon.send({ type: 'audio', report });
    },
    {
      onFound: this.#main.send.bind(this.#main),
      onNotice: (text) => {
        this.#show({ type: 'notice', level: 'info', text });
      },
    },
  );
  readonly #onPill = (type: 'stop' | 'extend'): void => {
    if (type === 'stop') this.#command({ type });
    else this.#daemon.send({ type });
  };
  readonly #chrome = { own: new ScreenChrome(this.#onPill), private: new LiveView(this.#onPill) };
  readonly #server = new RpcServer({
    schemas: shellMethods,
    explain,
    send: (reply) => {
      this.#daemon.send(reply);
    },
    handlers: {
      play: (sound, { onProgress }) => this.#audio.play(sound, onProgress),
      confirm: (confirmation, { signal, onProgress }) =>
        this.#dialog.ask({ ...confirmation, name: this.#hud.name }, signal, () => {
          onProgress('shown');
        }),
      canGrab,
      drawChrome: (view) =>
        this.#chrome[view.live ? 'private' : 'own'].draw({ ...view, name: this.#hud.name }),
    },
  });
  #muted = false;
  #ready = false;
  /** The page that was asked for at launch opens once the daemon is ready. */
  readonly #wanted: WindowPage | 'last' | undefined;

  constructor(daemon: DaemonProcess, page: WindowPage | 'last' | undefined) {
    this.#daemon = daemon;
    this.#wanted = page;
    daemon.listen({ onMessage: this.#receive.bind(this), onCrash: this.#recover.bind(this) });
    powerMonitor.on('resume', () => {
      this.#audio.send({ type: 'reopen_speaker' });
    });
  }

  /** Starting Jarvis a second time brings up a window of the first. */
  raise(page: WindowPage | 'last' | undefined): void {
    if (page) this.#open(page === 'last' ? {} : { page });
    else this.#hud.raise();
  }

  #receive(message: ToShell): void {
    switch (message.type) {
      case 'event':
        this.#show(message.event);
        break;
      case 'audio':
        this.#audio.send(message.command);
        break;
      case 'reconnect_sound':
        this.#audio.reconnect();
        break;
      case 'rpc_call':
      case 'rpc_cancel':
        this.#server.receive(message);
        break;
      case 'hide_chrome':
        this.#hideChrome();
        break;
      case 'rpc_progress':
      case 'rpc_result':
      case 'rpc_error':
        this.#main.send(message);
        break;
      case 'erased':
        // The editor's drafts are kept in the session's storage.
        void session.defaultSession.clearStorageData().finally(this.#quit);
        break;
      case 'quit':
        this.#quit();
        break;
      case 'hotkeys':
        this.#grab(message.grab, message.shown);
        break;
      case 'desktop_asks':
        this.#hud.uncoverDialog(message.isAsking);
        break;
      case 'settings_changed':
        this.#main.send({ type: 'settings' });
        break;
      case 'make_tray_icon':
        this.#tray.makeIcon();
        break;
      case 'models':
        this.#tray.offer(message.names, message.current, message.localOnly);
        break;
      case 'ready':
        this.#onReady(message.welcome, message.greeting);
        break;
      case 'fatal':
        // The tray is the user's way to try again, or to quit.
        this.#tray.makeIcon();
        this.#main.send(message);
        this.#reportProblem(message.message);
    }
  }

  #show(event: AssistantEvent): void {
    if (event.type === 'status') this.#muted = event.muted;
    this.#hud.show(event);
    this.#tray.show(event);
    this.#main.show(event);
  }

  #hideChrome(): void {
    for (const chrome of Object.values(this.#chrome)) chrome.hide();
  }

  #onReady(welcome: boolean, greeting: string | undefined): void {
    if (this.#muted) this.#command({ type: 'mute', muted: true });
    if (this.#ready) return;
    this.#ready = true;
    this.#hud.load();
    const page = welcome ? 'welcome' : this.#wanted;
    // Something is shown at launch, since on a desktop with no tray nothing else would say that Jarvis runs.
    if (page) this.raise(page);
    else this.#hud.peek();
    if (greeting && !welcome) this.#show({ type: 'notice', level: 'info', text: greeting });
  }

  #reportProblem(text: string): void {
    console.error(`jarvis: ${text}`);
    this.#show({ type: 'notice', level: 'problem', text });
  }

  #grab(keys: HotkeyKeys, shown: string | undefined): void {
    for (const name of HotkeyName.options) {
      if (!this.#hotkeys[name].bind(keys[name]).refused) continue;
      this.#reportProblem(
        `Another program has the hotkey ${keys[name] ?? ''}. Choose another in Settings, under Hotkeys.`,
      );
    }
    const { listen, dictate } = this.#hotkeys;
    this.#hud.hotkey = shown ?? listen.bound;
    this.#main.send({ type: 'settings' });
    const grabbed = { listen: listen.bound, dictate: dictate.bound };
    this.#daemon.send({ type: 'hotkeys_grabbed', keys: grabbed });
  }

  #recover(): void {
    this.#server.cancelAll();
    this.#hideChrome();
    this.#main.send({ type: 'restarted' });
    this.#show({ type: 'computer_use', active: false, stepsLeft: 0 });
    this.#audio.send({ type: 'close_microphone' });
    this.#audio.send({ type: 'hush' });
    this.#audio.send({ type: 'pause', paused: false });
    this.#show({ type: 'status', state: 'idle', muted: this.#muted, wakeWord: false });
    this.#show({ type: 'backlog', waiting: [], jobs: [] });
    this.#show({ type: 'attachments', files: [] });
    this.#hud.daemonCrashed();
    this.#reportProblem(CRASHED);
  }
}
