import { join } from 'node:path';
import { app, Menu, nativeImage, Tray as ElectronTray, type NativeImage } from 'electron';
import type { AssistantEvent, State } from '../../protocol/events.ts';
import type { UserCommand } from '../../protocol/shell-channel.ts';

const icons = new Map<string, NativeImage>();

export interface TrayActions {
  command: (command: UserCommand) => void;
  raise: () => void;
  open: () => void;
  quit: () => void;
}

export class Tray {
  readonly #actions: TrayActions;
  readonly #tray = new ElectronTray(iconOf('idle'));
  #state: State = 'idle';
  #muted = false;
  #wakeWord = false;
  #models: { names: string[]; current?: string; localOnly?: boolean } = { names: [] };
  /** Lasts until Jarvis is next put to work. */
  #trouble = false;
  #drawn = { look: '', menu: '' };

  constructor(actions: TrayActions) {
    this.#actions = actions;
    this.#tray.on('click', actions.raise);
    this.#draw();
  }

  show(event: AssistantEvent): void {
    if (event.type === 'status') {
      this.#state = event.state;
      this.#muted = event.muted;
      this.#wakeWord = event.wakeWord;
      if (event.state === 'listening') this.#trouble = false;
    } else if (event.type === 'turn_started') this.#trouble = false;
    else if (event.type === 'problem') this.#trouble = true;
    else if (event.type === 'notice' && event.level === 'problem') this.#trouble = true;
    else return;
    this.#draw();
  }

  offer(names: string[], current: string, localOnly: boolean): void {
    this.#models = { names, current, localOnly };
    this.#draw();
  }

  #look(): string {
    if (this.#state === 'listening') return 'listening';
    if (this.#state !== 'idle') return 'working';
    if (this.#muted) return 'muted';
    if (this.#trouble) return 'trouble';
    return this.#wakeWord ? 'waiting' : 'idle';
  }

  #draw(): void {
    const look = this.#look();
    if (look !== this.#drawn.look) this.#tray.setImage(iconOf(look));
    this.#tray.setToolTip(
      `Jarvis: ${{ working: this.#state, waiting: 'listening for its name' }[look] ?? look}`,
    );
    // Building the menu takes time from the voice, and memory that is slow to come back.
    const menu = JSON.stringify([this.#muted, this.#wakeWord, this.#models]);
    if (menu !== this.#drawn.menu) this.#setMenu();
    this.#drawn = { look, menu };
  }

  #setMenu(): void {
    const { command, raise, open, quit } = this.#actions;
    const sending = (message: UserCommand) => (): void => {
      // The click has ticked its item, though the daemon may refuse.
      this.#drawn.menu = '';
      command(message);
    };
    // StatusNotifier hosts see a change only when the menu is set again.
    this.#tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: 'Open Jarvis', click: open },
        { label: 'Listen', enabled: !this.#muted, click: sending({ type: 'listen' }) },
        { label: 'Dictate', enabled: !this.#muted, click: sending({ type: 'dictate' }) },
        { label: 'Type a request', click: raise },
        { label: 'Stop', click: sending({ type: 'stop' }) },
        { type: 'separator' },
        {
          label: 'Model',
          submenu: this.#models.names.map((name) => ({
            label: name,
            type: 'radio',
            checked: name === this.#models.current,
            click: sending({ type: 'use_model', name }),
          })),
        },
        { label: 'New conversation', click: sending({ type: 'new_conversation' }) },
        {
          label: 'Wake word',
          type: 'checkbox',
          checked: this.#wakeWord,
          click: sending({ type: 'wake_word', on: !this.#wakeWord }),
        },
        {
          label: 'Local only',
          type: 'checkbox',
          checked: this.#models.localOnly,
          click: sending({ type: 'local_only', on: !this.#models.localOnly }),
        },
        {
          label: 'Mute the microphone',
          type: 'checkbox',
          checked: this.#muted,
          click: sending({ type: 'mute', muted: !this.#muted }),
        },
        { type: 'separator' },
        { label: 'Quit', click: quit },
      ]),
    );
  }
}

function iconOf(look: string): NativeImage {
  const icon =
    icons.get(look) ??
    nativeImage.createFromPath(join(app.getAppPath(), 'dist', 'icons', `${look}.png`));
  icons.set(look, icon);
  return icon;
}
