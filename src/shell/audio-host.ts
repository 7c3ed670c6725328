import { app, session } from 'electron';
import { AudioReport, type AudioCommand } from '../protocol/shell-channel.ts';
import { attempt } from '../system/errors.ts';
import { AUDIO_SESSION, Page } from './page.ts';

/** The hidden page that owns both microphone and speaker, so that Chromium can cancel the echo. */
export class AudioHost {
  readonly #report: (report: AudioReport) => void;
  #page: Page<AudioReport, AudioCommand> | undefined;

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
    (this.#page ??= this.#create()).send(command);
  }

  /** Chromium connects to the sound server only when its audio service starts, which it does again on demand. */
  reconnect(): void {
    for (const { serviceName, pid } of app.getAppMetrics())
      if (serviceName === 'audio.mojom.AudioService') attempt(() => process.kill(pid, 'SIGKILL'));
    this.send({ type: 'reopen_speaker' });
  }

  #create(): Page<AudioReport, AudioCommand> {
    return new Page({
      name: 'audio',
      accepts: AudioReport,
      onMessage: this.#report,
      onGone: () => {
        this.#page = undefined;
        this.#report({ type: 'microphone_failed', cause: 'lost' });
      },
    });
  }
}
