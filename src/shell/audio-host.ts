import { session } from 'electron';
import { AudioReport, type AudioCommand } from '../protocol/shell-channel.ts';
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
