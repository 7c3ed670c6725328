import { app, session } from 'electron';
import { AudioReport, type AudioCommand } from '../../protocol/shell-channel.ts';
import { attempt } from '../../lib/errors.ts';
import { AudioUse } from './audio-use.ts';
import { AUDIO_SESSION, Page } from './page.ts';

/** Longer than any cue and its echo. */
const QUIET_MS = 3000;

type AudioPage = Page<AudioReport, AudioCommand>;

/**
 * The hidden page that owns both microphone and speaker, so that Chromium can cancel the echo. Chromium keeps about
 * a megabyte of each stream until its page is gone, so a worn page is replaced in a quiet moment.
 */
export class AudioHost {
  readonly #report: (report: AudioReport) => void;
  readonly #use = new AudioUse();
  readonly #quiet = setTimeout(this.#renewIfWorn.bind(this), QUIET_MS);
  #page: AudioPage | undefined;
  /** It takes over once it works, so that the hotkey never waits for it and the wake word has no gap. */
  #successor: AudioPage | undefined;

  constructor(report: (report: AudioReport) => void) {
    this.#report = report;
    session
      .fromPartition(AUDIO_SESSION)
      .setPermissionRequestHandler((_page, kind, grant, details) => {
        const types = 'mediaTypes' in details ? details.mediaTypes : undefined;
        grant(kind === 'media' && types?.join() === 'audio');
      });
    // Made now, because the first word is lost if the hotkey has to wait for a page to load.
    this.#page = this.#create();
  }

  send(command: AudioCommand): void {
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
      accepts: AudioReport,
      onListening: () => {
        if (page === this.#successor && !this.#use.listening) this.#promote();
      },
      onMessage: (report) => {
        if (page === this.#successor && report.type === 'frames') this.#promote();
        if (page === this.#page) this.#pass(report);
        else if (report.type === 'microphone_failed') this.#dropSuccessor();
      },
      onGone: () => {
        this.#dropSuccessor();
        if (page !== this.#page) return;
        this.#page = undefined;
        this.#use.renewed();
        this.#pass({ type: 'microphone_failed', cause: 'lost' });
      },
    });
    return page;
  }

  #pass(report: AudioReport): void {
    this.#use.follow(report);
    if (report.type === 'played') this.#quiet.refresh();
    this.#report(report);
  }

  #renewIfWorn(): void {
    if (!this.#use.worn || this.#use.busy) return;
    this.#successor ??= this.#create();
    for (const command of this.#use.standingOrders()) this.#successor.send(command);
  }

  #promote(): void {
    this.#page?.close();
    [this.#page, this.#successor] = [this.#successor, undefined];
    this.#use.renewed();
  }

  #dropSuccessor(): void {
    this.#successor?.close();
    this.#successor = undefined;
  }
}
