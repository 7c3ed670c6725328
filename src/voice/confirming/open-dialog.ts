import { SoundWatch, type WatchedServer } from '../../platform/sound/watch.ts';
import type { Answer, Confirmation } from '../../protocol/requests.ts';
import { barToVoice, judgeYes } from './approval.ts';
import { ECHO_WINDOW_MS, type Heard } from '../input/own-words.ts';
import { questionFor, REFUSALS } from './question.ts';
import type { TurnSpeech } from '../../assistant/voice-port.ts';
import type { Speaker } from '../output/speaker.ts';

export interface OpenDialogParts {
  confirmation: Confirmation;
  speaker: Pick<Speaker, 'say' | 'played' | 'lastSpeaker'>;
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
  /** Whoever had spoken last when the dialog was shown. It is absent once the question has been put aloud. */
  #silentSince: { speaker: unknown } | undefined;

  constructor(parts: OpenDialogParts) {
    const { confirmation, sound, signal } = parts;
    this.#parts = parts;
    // The watch starts before the dialog is shown, since what was played a while before a yes counts too.
    this.#watch = barToVoice(confirmation) ? undefined : new SoundWatch(sound, signal);
  }

  get answer(): Promise<Answer> {
    return this.#answer.promise;
  }

  shown(): void {
    this.#shownAt = performance.now();
    this.#silentSince = { speaker: this.#parts.speaker.lastSpeaker };
  }

  /** Puts the question aloud, unless that has been done. In a spoken turn, it follows what the reply has said so far. */
  askAloud(reply?: Pick<TurnSpeech, 'finished'>): void {
    if (this.#silentSince) this.#askAgain(reply);
  }

  async hear(said: 'yes' | 'no', heard: Heard): Promise<void> {
    if (said === 'no') {
      this.#answer.resolve('no');
      return;
    }
    const { confirmation, speaker, signal } = this.#parts;
    const asking = this.#askedAt;
    const askedAt = await asking;
    if (asking !== this.#askedAt) return;
    if (!this.#isWhatTheyAnswer()) {
      this.#askAgain();
      return;
    }
    const verdict = judgeYes({
      heard,
      confirmation,
      shownAt: this.#shownAt,
      askedAt,
      otherSound: await this.#watch?.report(heard.to, speaker.played.periods),
      said: speaker.played.saidDuring({ from: heard.from - ECHO_WINDOW_MS, to: heard.to }),
    });
    if (verdict === 'once') this.#answer.resolve(verdict);
    else if (!this.#refusing && !signal.aborted) {
      this.#refusing = true;
      await speaker.say(REFUSALS[verdict], signal, this);
      this.#refusing = false;
    }
  }

  /** Someone who isn't looking says yes to what they heard last. Only the dialog of their own typed request needs no words. */
  #isWhatTheyAnswer(): boolean {
    const { speaker, confirmation } = this.#parts;
    if (!this.#silentSince) return speaker.lastSpeaker === this;
    return !confirmation.job && speaker.lastSpeaker === this.#silentSince.speaker;
  }

  #askAgain(reply?: Pick<TurnSpeech, 'finished'>): void {
    this.#silentSince = undefined;
    this.#askedAt = this.#ask(reply);
  }

  /**
   * Gives the time of the question's last word, because a quick answer can come before the trailing silence has played.
   */
  async #ask(reply: Pick<TurnSpeech, 'finished'> | undefined): Promise<number> {
    const { confirmation, speaker, signal } = this.#parts;
    // If the reply can't be spoken, the turn reports that itself.
    await reply?.finished().catch(() => undefined);
    if (!signal.aborted) await speaker.say(questionFor(confirmation), signal, this);
    const now = performance.now();
    return speaker.played.saidDuring({ from: this.#shownAt, to: now }).at(-1)?.to ?? now;
  }
}
