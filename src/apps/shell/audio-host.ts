import { app, session } from 'electron';
import type { Sound, Sounded } from '../../protocol/audio.ts';
import { FromAudio, type ToAudio } from '../../protocol/pages.ts';
import { isRpcReply, RpcCaller } from '../../protocol/rpc.ts';
import { audioMethods, type AudioReport } from '../../protocol/shell-channel.ts';
import { attempt, Problem } from '../../lib/errors.ts';
import { AudioDevices, type DeviceListeners } from './audio-devices.ts';
import { AudioUse } from './audio-use.ts';
import { AUDIO_SESSION, Page } from './page.ts';

/** This is longer than any cue and its echo. */
const QUIET_MS = 3000;

type AudioPage = Page<FromAudio, ToAudio>;

/**
 * One hidden page owns both microphone and speaker, so that Chromium can cancel the echo. Chromium keeps about a
 * megabyte of each stream until its page is gone, so a much-used page is replaced in a quiet moment.
 */
export class AudioHost {
  readonly #report: (report: AudioReport) => void;
  readonly #devices: AudioDevices;
  readonly #use = new AudioUse();
  readonly #caller = new RpcCaller({ schemas: audioMethods, send: this.send.bind(this) });
  readonly #quiet = setTimeout(this.#replacePageIfDue.bind(this), QUIET_MS);
  #page: AudioPage | undefined;
  /** It takes over once it works, so that the hotkey never waits for it and the wake word has no gap. */
  #successor: AudioPage | undefined;

  constructor(report: (report: AudioReport) => void, listeners: DeviceListeners) {
    this.#report = report;
    this.#devices = new AudioDevices(listeners);
    session
      .fromPartition(AUDIO_SESSION)
      .setPermissionRequestHandler((_page, kind, grant, details) => {
        const types = 'mediaTypes' in details ? details.mediaTypes : undefined;
        grant(kind === 'media' && types?.join() === 'audio');
      });
    // The page is made now, because the first word is lost if the hotkey has to wait for a page to load.
    this.#page = this.#create();
  }

  async play(sound: Sound, onSounded: (stretch: Sounded) => void): Promise<void> {
    await this.#caller.call('play', sound, { onProgress: onSounded });
    this.#quiet.refresh();
  }

  send(command: ToAudio): void {
    if (command.type === 'use_devices' && !this.#devices.choose(command)) return;
    this.#dropSuccessor();
    this.#use.follow(command);
    this.#quiet.refresh();
    (this.#page ??= this.#create()).send(command);
  }

  /** Chromium connects to the sound server only when its audio service starts, which it does again on demand. */
  reconnect(): void {
    for (const { serviceName, pid } of app.getAppMetrics())
      if (serviceName === 'audio.mojom.AudioService') attempt(() => process.kill(pid, 'SIGKILL'));
    this.send({ type: 'reopen_speaker' });
  }

  #create(): AudioPage {
    const page: AudioPage = new Page({
      name: 'audio',
      accepts: FromAudio,
      onListening: () => {
        if (page === this.#successor && !this.#use.listening) this.#promote();
      },
      onMessage: (message) => {
        if (page === this.#successor && message.type === 'frames') this.#promote();
        if (page !== this.#page) {
          if (message.type === 'microphone_failed') this.#dropSuccessor();
        } else if (isRpcReply(message)) this.#caller.receive(message);
        else if (message.type === 'found_devices') this.#devices.update(message);
        else this.#report(message);
      },
      onGone: () => {
        this.#dropSuccessor();
        if (page !== this.#page) return;
        this.#page = undefined;
        this.#use.pageReplaced();
        this.#caller.rejectAll(new Problem('The audio page stopped.'));
        this.#report({ type: 'microphone_failed', cause: 'lost' });
      },
    });
    page.send({ type: 'use_devices', ...this.#devices.chosen });
    return page;
  }

  #replacePageIfDue(): void {
    if (!this.#use.needsReplacing || this.#use.hearsRequest || !this.#caller.isIdle) return;
    this.#successor ??= this.#create();
    for (const command of this.#use.commandsToRestore()) this.#successor.send(command);
  }

  #promote(): void {
    this.#page?.close();
    [this.#page, this.#successor] = [this.#successor, undefined];
    this.#use.pageReplaced();
  }

  #dropSuccessor(): void {
    this.#successor?.close();
    this.#successor = undefined;
  }
}
