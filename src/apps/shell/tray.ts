import { join } from 'node:path';
import { app, Menu, nativeImage, Tray as ElectronTray, type NativeImage } from 'electron';
import { showControls } from '../../lib/text/text.ts';
import { DEFAULT_NAME } from '../../protocol/constants.ts';
import type { AssistantEvent, State } from '../../protocol/events.ts';
import type { UserCommand } from '../../protocol/shell-channel.ts';

const MAX_LABEL = 48;
const MAX_DICTATIONS = 10;
const NOT_DRAWN = { look: '', tooltip: '', menu: '' };

const icons = new Map<string, NativeImage>();

export interface TrayActions {
  command: (command: UserCommand) => void;
  raise: () => void;
  open: () => void;
  quit: () => void;
}

interface Cancel {
  label: string;
  command: UserCommand;
}

export class Tray {
  readonly #actions: TrayActions;
  #tray: ElectronTray | undefined;
  #name = DEFAULT_NAME;
  #state: State = 'idle';
  #muted = false;
  #wakeWord = false;
  #models: { names: string[]; current?: string; localOnly?: boolean } = { names: [] };
  #cancels: Cancel[] = [];
  #dictations: { id: string; label: string }[] = [];
  /** A problem shows until Jarvis is next put to work. */
  #trouble = false;
  #drawn = { ...NOT_DRAWN };

  constructor(actions: TrayActions) {
    this.#actions = actions;
  }

  makeIcon(): void {
    this.#tray?.destroy();
    this.#tray = new ElectronTray(iconOf('idle'));
    this.#tray.on('click', this.#actions.raise);
    this.#drawn = { ...NOT_DRAWN };
    this.#draw();
  }

  show(event: AssistantEvent): void {
    if (event.type === 'status') {
      this.#state = event.state;
      this.#muted = event.muted;
      this.#wakeWord = event.wakeWord;
      if (event.state === 'listening') this.#trouble = false;
    } else if (event.type === 'name') this.#name = event.name;
    else if (event.type === 'backlog') this.#cancels = cancelsOf(event);
    else if (event.type === 'dictations')
      this.#dictations = event.recent
        .slice(0, MAX_DICTATIONS)
        .map(({ id, text }) => ({ id, label: labelOf(text) }));
    else if (event.type === 'turn_started') this.#trouble = false;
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
    if (!this.#tray) return;
    const look = this.#look();
    if (look !== this.#drawn.look) this.#tray.setImage(iconOf(look));
    const doing = { working: this.#state, waiting: 'listening for its name' }[look] ?? look;
    const jobs = this.#cancels.filter(({ command }) => command.type === 'cancel_job').length;
    // The doctor finds the icon by the program's name in its tooltip.
    const who = this.#name === DEFAULT_NAME ? DEFAULT_NAME : `${this.#name} (${DEFAULT_NAME})`;
    const tooltip = `${who}: ${doing}${jobs > 0 ? `, ${jobs} ${jobs === 1 ? 'job' : 'jobs'} running` : ''}`;
    if (tooltip !== this.#drawn.tooltip) this.#tray.setToolTip(tooltip);
    // Building the menu takes time from the voice, and memory that is slow to come back.
    const menu = JSON.stringify([
      this.#name,
      this.#muted,
      this.#wakeWord,
      this.#models,
      this.#cancels,
      this.#dictations,
    ]);
    if (menu !== this.#drawn.menu) this.#setMenu();
    this.#drawn = { look, tooltip, menu };
  }

  #setMenu(): void {
    const { command, raise, open, quit } = this.#actions;
    const sending = (message: UserCommand) => (): void => {
      // The click has ticked its item, though the daemon may refuse.
      this.#drawn.menu = '';
      command(message);
    };
    // StatusNotifier hosts see a change only when the menu is set again.
    this.#tray?.setContextMenu(
      Menu.buildFromTemplate([
        { label: `Open ${labelOf(this.#name)}`, click: open },
        { label: 'Listen', enabled: !this.#muted, click: sending({ type: 'listen' }) },
        { label: 'Dictate', enabled: !this.#muted, click: sending({ type: 'dictate' }) },
        {
          label: 'Recent dictations',
          visible: this.#dictations.length > 0,
          submenu: this.#dictations.map(({ id, label }) => ({
            label,
            submenu: [
              { label: 'Copy', click: sending({ type: 'reuse_dictation', id, how: 'copy' }) },
              { label: 'Type again', click: sending({ type: 'reuse_dictation', id, how: 'type' }) },
            ],
          })),
        },
        { label: 'Type a request', click: raise },
        { label: 'Stop', click: sending({ type: 'stop' }) },
        ...this.#cancels.map((cancel) => ({ label: cancel.label, click: sending(cancel.command) })),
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

/** A job's progress is left out, so that the menu changes only when work comes or goes. */
function cancelsOf({ waiting, jobs }: Extract<AssistantEvent, { type: 'backlog' }>): Cancel[] {
  return [
    ...waiting.map(({ turn, text }): Cancel => ({
      label: `Cancel waiting request: ${labelOf(text)}`,
      command: { type: 'cancel_turn', turn },
    })),
    ...jobs.map(({ id, task }): Cancel => ({
      label: `Cancel job ${id}: ${labelOf(task)}`,
      command: { type: 'cancel_job', id },
    })),
  ];
}

function labelOf(text: string): string {
  const line = showControls(text.replace(/\s+/g, ' ').trim());
  const short = line.length > MAX_LABEL ? `${line.slice(0, MAX_LABEL).toWellFormed()}…` : line;
  // A single ampersand would mark the next letter as the item's key.
  return short.replaceAll('&', '&&');
}

function iconOf(look: string): NativeImage {
  const icon =
    icons.get(look) ??
    nativeImage.createFromPath(join(app.getAppPath(), 'dist', 'icons', `${look}.png`));
  icons.set(look, icon);
  return icon;
}
