import { join } from 'node:path';
import { app, powerMonitor } from 'electron';
import { peakOf } from '../audio/samples.ts';
import type { AssistantEvent } from '../protocol/events.ts';
import type { ToShell, UserCommand } from '../protocol/shell-channel.ts';
import { AudioHost } from './audio-host.ts';
import { ScreenChrome } from './chrome.ts';
import { DaemonProcess } from './daemon-process.ts';
import { Dialog } from './dialog.ts';
import { Hotkey } from './hotkey.ts';
import { Hud } from './hud.ts';
import { Tray } from './tray.ts';

/** Routes messages between the daemon and the desktop. It decides nothing. */
export class Shell {
  readonly #daemon = new DaemonProcess(join(app.getAppPath(), 'dist', 'daemon.js'), {
    onMessage: (message) => {
      this.#receive(message);
    },
    onCrash: () => {
      this.#recover();
    },
  });
  readonly #command = (command: UserCommand): void => {
    this.#daemon.send({ type: 'command', command });
  };
  readonly #quit = (): void => {
    app.quit();
  };
  readonly raise = (): void => {
    this.#hud.raise();
  };
  readonly #hud = new Hud({ command: this.#command, quit: this.#quit });
  readonly #tray = new Tray({ command: this.#command, raise: this.raise, quit: this.#quit });
  readonly #hotkey = new Hotkey(() => {
    this.#command({ type: 'hotkey' });
  });
  readonly #dialog = new Dialog(this.#daemon.send.bind(this.#daemon));
  readonly #dictationKey = new Hotkey(() => {
    this.#command({ type: 'dictate' });
  });
  readonly #audio = new AudioHost((report) => {
    if (report.type === 'frames')
      this.#hud.level(Math.max(...report.frames.map(({ samples }) => peakOf(samples))));
    this.#daemon.send({ type: 'audio', report });
  });
  readonly #chrome = new ScreenChrome((type) => {
    if (type === 'stop') this.#command({ type });
    else this.#daemon.send({ type });
  });
  #muted = false;

  start(): void {
    this.#daemon.start();
    powerMonitor.on('resume', () => {
      this.#audio.send({ type: 'reopen_speaker' });
    });
    // Shown at launch, since on a desktop with no tray nothing else would say that Jarvis runs.
    this.#hud.peek();
  }

  stop(): void {
    this.#daemon.stop();
  }

  #receive(message: ToShell): void {
    switch (message.type) {
      case 'event':
        this.#show(message.event);
        break;
      case 'audio':
        this.#audio.send(message.command);
        break;
      case 'confirm':
        this.#dialog.ask(message.id, message.confirmation);
        break;
      case 'withdraw':
        this.#dialog.withdraw(message.id);
        break;
      case 'draw_chrome':
        void this.#chrome.draw(message.view).then((report) => {
          this.#daemon.send({ type: 'chrome', id: message.id, report });
        });
        break;
      case 'hide_chrome':
        this.#chrome.hide();
        break;
      case 'hotkey':
        this.#bind(this.#hotkey, message.hotkey, 'hotkey', 'listen');
        this.#bind(this.#dictationKey, message.dictation, 'dictation_hotkey', 'dictate');
        break;
      case 'models':
        this.#tray.offer(message.names, message.current);
        break;
      case 'ready':
        if (this.#muted) this.#command({ type: 'mute', muted: true });
        if (message.greeting) this.#show({ type: 'notice', level: 'info', text: message.greeting });
        break;
      case 'fatal':
        this.#complain(message.message);
    }
  }

  #show(event: AssistantEvent): void {
    if (event.type === 'status') this.#muted = event.muted;
    this.#hud.show(event);
    this.#tray.show(event);
  }

  #complain(text: string): void {
    console.error(`jarvis: ${text}`);
    this.#show({ type: 'notice', level: 'problem', text });
  }

  #bind(hotkey: Hotkey, keys: string, setting: string, command: string): void {
    const { refused } = hotkey.bind(keys);
    this.#hud.hotkey = this.#hotkey.bound;
    if (!refused) return;
    const mend = `Set another "${setting}" in config.yaml, or bind a key to "jarvis ${command}".`;
    this.#complain(`The hotkey ${keys} is taken or is no key. ${mend}`);
  }

  #recover(): void {
    this.#dialog.withdraw();
    this.#chrome.hide();
    this.#show({ type: 'computer_use', active: false, stepsLeft: 0 });
    this.#audio.send({ type: 'close_microphone' });
    this.#audio.send({ type: 'hush' });
    this.#audio.send({ type: 'pause', paused: false });
    this.#show({ type: 'status', state: 'idle', muted: this.#muted, wakeWord: false });
    this.#complain('Jarvis stopped unexpectedly and is starting again. The conversation is kept.');
  }
}
