import { SoundWatch, type WatchedServer } from '../../platform/sound/watch.ts';
import type { Answer, Confirmation } from '../../protocol/requests.ts';
import { barToVoice, judgeYes } from './approval.ts';
import { ECHO_WINDOW_MS, type Heard } from '../input/own-words.ts';
import { questionFor, REFUSALS } from './question.ts';
import type { Speech } from '../output/speech.ts';
import type { Voice } from '../output/speaker.ts';

export interface OpenDialogParts {
  confirmation: Confirmation;
  voice: Pick<Voice, 'say' | 'played'>;
  sound: WatchedServer;
  /** Fires when the dialog closes. */
  signal: AbortSignal;
}

/** The spoken side of one dialog: it asks aloud, and gathers the facts by which a yes is judged. */
export class OpenDialog {
  readonly #parts: OpenDialogParts;
  readonly #watch: SoundWatch | undefined;
  readonly #answer = Promise.withResolvers<Answer>();
  #shownAt = Infinity;
  #askedAt = Promise.resolve(0);
  #refusing = false;

  constructor(parts: OpenDialogParts) {
    const { confirmation, sound, signal } = parts;
    this.#parts = parts;
    // Before the dialog is shown, since what was played a while before a yes counts too.
    this.#watch = barToVoice(confirmation) ? undefined : new SoundWatch(sound, signal);
  }

  get isShown(): boolean {
    return this.#shownAt < Infinity;
  }

  get answer(): Promise<Answer> {
    return this.#answer.promise;
  }

  /** In a spoken turn, the question follows what the reply has said so far. */
  shown(reply: Pick<Speech, 'finished'> | undefined): void {
    this.#shownAt = performance.now();
    if (reply) this.#askedAt = this.#ask(reply);
  }

  async hear(said: 'yes' | 'no', heard: Heard): Promise<void> {
    if (said === 'no') {
      this.#answer.resolve('no');
      return;
    }
    const { confirmation, voice, signal } = this.#parts;
    const verdict = judgeYes({
      heard,
      confirmation,
      shownAt: this.#shownAt,
      askedAt: await this.#askedAt,
      otherSound: await this.#watch?.report(heard.to, voice.played.periods),
      said: voice.played.saidDuring({ from: heard.from - ECHO_WINDOW_MS, to: heard.to }),
    });
    if (verdict === 'once') this.#answer.resolve(verdict);
    else if (!this.#refusing && !signal.aborted) {
      this.#refusing = true;
      await voice.say(REFUSALS[verdict], signal);
      this.#refusing = false;
    }
  }

  /** Gives the time of the last word, which a prompt answer follows before the silence after it has been played. */
  async #ask(reply: Pick<Speech, 'finished'>): Promise<number> {
    const { confirmation, voice, signal } = this.#parts;
    // The turn reports a reply that can't be spoken.
    await reply.finished().catch(() => undefined);
    if (!signal.aborted) await voice.say(questionFor(confirmation), signal);
    const now = performance.now();
    return voice.played.saidDuring({ from: this.#shownAt, to: now }).at(-1)?.to ?? now;
  }
}
