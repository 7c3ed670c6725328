import { SoundWatch, type WatchedServer } from '../../platform/sound/watch.ts';
import type { Answer, Confirmation } from '../../protocol/requests.ts';
import { barToVoice, judgeYes } from './approval.ts';
import { ECHO_WINDOW_MS, type Heard } from '../input/own-words.ts';
import { questionFor, REFUSALS } from './question.ts';
import type { TurnSpeech } from '../../assistant/voice-port.ts';
import type { Speaker } from '../output/speaker.ts';

export interface OpenDialogParts {
  confirmation: Confirmation;
  speaker: Pick<Speaker, 'say' | 'played'>;
  sound: WatchedServer;
  /** Fires when the dialog closes. */
  signal: AbortSignal;
}

/** Asks one dialog's question aloud, and gathers the facts that are needed to judge a spoken yes. */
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
    // The watch starts before the dialog is shown, since what was played a while before a yes counts too.
    this.#watch = barToVoice(confirmation) ? undefined : new SoundWatch(sound, signal);
  }

  get answer(): Promise<Answer> {
    return this.#answer.promise;
  }

  /** In a spoken turn, the question follows what the reply has said so far. */
  shown(reply: Pick<TurnSpeech, 'finished'> | undefined): void {
    this.#shownAt = performance.now();
    if (reply) this.#askedAt = this.#ask(reply);
  }

  async hear(said: 'yes' | 'no', heard: Heard): Promise<void> {
    if (said === 'no') {
      this.#answer.resolve('no');
      return;
    }
    const { confirmation, speaker, signal } = this.#parts;
    const verdict = judgeYes({
      heard,
      confirmation,
      shownAt: this.#shownAt,
      askedAt: await this.#askedAt,
      otherSound: await this.#watch?.report(heard.to, speaker.played.periods),
      said: speaker.played.saidDuring({ from: heard.from - ECHO_WINDOW_MS, to: heard.to }),
    });
    if (verdict === 'once') this.#answer.resolve(verdict);
    else if (!this.#refusing && !signal.aborted) {
      this.#refusing = true;
      await speaker.say(REFUSALS[verdict], signal);
      this.#refusing = false;
    }
  }

  /**
   * Gives the time of the question's last word, because a quick answer can come before the trailing silence has played.
   */
  async #ask(reply: Pick<TurnSpeech, 'finished'>): Promise<number> {
    const { confirmation, speaker, signal } = this.#parts;
    // If the reply can't be spoken, the turn reports that itself.
    await reply.finished().catch(() => undefined);
    if (!signal.aborted) await speaker.say(questionFor(confirmation), signal);
    const now = performance.now();
    return speaker.played.saidDuring({ from: this.#shownAt, to: now }).at(-1)?.to ?? now;
  }
}
