import type { Confirm } from '../policy/gate.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import { explain, Problem } from '../lib/errors.ts';
import { answerIn } from '../assistant/routing/answers.ts';
import type { Speech } from './output/speech.ts';
import { Hearing, type HearingParts, type Words } from './input/hearing.ts';
import { OpenDialog } from './confirming/open-dialog.ts';

export interface DialogueParts extends Omit<HearingParts, 'onWords' | 'onSpeech' | 'isCommand'> {
  isInstant: (text: string) => Promise<boolean>;
  /** Gets ready for a request that is on its way. */
  warm: () => void;
  submit: (request: TurnRequest) => void;
}

/** The spoken side of Jarvis: what the user's words are taken for, and when it is their turn again. */
export class Dialogue {
  readonly hearing: Hearing;
  readonly #parts: DialogueParts;
  #dialog: OpenDialog | undefined;
  #dictation: AbortController | undefined;
  #typing = Promise.resolve();
  /** The spoken turn that is running. */
  #current: { text: string; speech: Speech } | undefined;
  #cutInAfter: string | undefined;

  constructor(parts: DialogueParts) {
    this.#parts = parts;
    const isCommand = async (text: string): Promise<boolean> =>
      (this.#question !== undefined && answerIn(text) === 'no') || parts.isInstant(text);
    this.hearing = new Hearing({
      ...parts,
      isCommand,
      onSpeech: this.#onSpeech,
      onWords: this.#onWords,
    });
  }

  /** The dialog that is on the screen. */
  get #question(): OpenDialog | undefined {
    return this.#dialog?.isShown ? this.#dialog : undefined;
  }

  listen(): void {
    this.#dictation?.abort();
    this.#interrupt();
    this.hearing.attend(this.#question ? 'answer' : 'request');
  }

  /** Starts dictation, or ends it. */
  dictate(): void {
    const { hearing } = this;
    if (hearing.attention === 'dictation') {
      hearing.key = 'released';
      hearing.release('dictation');
      this.#parts.voice.cue('done');
      return;
    }
    if (this.#question) throw new Problem('Answer the dialog first.');
    this.#dictation?.abort();
    const { signal } = (this.#dictation = new AbortController());
    this.#interrupt();
    hearing.attend('dictation');
    void this.#endDictationAtLock(signal);
  }

  stop(): void {
    this.#dictation?.abort();
    this.#interrupt();
    this.hearing.stop();
  }

  /** Runs a spoken turn with the microphone open, and then listens for more. */
  async converse(
    request: TurnRequest,
    signal: AbortSignal,
    take: (request: TurnRequest, speech: Speech) => Promise<void>,
  ): Promise<void> {
    const { voice, settings, desktop } = this.#parts;
    const { hearing } = this;
    using _ = hearing.hold();
    const speech = voice.speech(signal);
    if (request.call) await take(request, speech);
    else {
      const current = (this.#current = { text: request.text, speech });
      const cutInAfter = this.#cutInAfter;
      this.#cutInAfter = undefined;
      hearing.attend('afterthought');
      await take({ ...request, cutInAfter }, speech);
      if (this.#current === current) this.#current = undefined;
      hearing.release('afterthought');
    }
    // After these, the next voice is likelier to be a singer's than the user's.
    const handsOver = ['control_media', 'open_app'].includes(request.call?.name ?? '');
    if (!settings.current.follow_up || handsOver || (await desktop.lock.isLocked())) return;
    if (!signal.aborted && !hearing.attention && !hearing.busy) hearing.attend('follow_up');
  }

  /** Lets a clear yes or no answer the dialog, once it is on the screen. A turn with a spoken reply also asks aloud. */
  withVoice(confirm: Confirm, reply: Speech | undefined): Confirm {
    return async (confirmation, signal) => {
      const { voice, desktop } = this.#parts;
      const over = new AbortController();
      const open = AbortSignal.any([signal, over.signal]);
      const dialog = new OpenDialog({ confirmation, voice, sound: desktop.sound, signal: open });
      this.#dialog = dialog;
      const shown = (): void => {
        this.#dialog = dialog;
        dialog.shown(reply);
        // A typed request opens no microphone by itself.
        if (reply) this.hearing.attend('answer');
      };
      this.#dictation?.abort();
      this.hearing.release('dictation');
      try {
        return await Promise.race([confirm(confirmation, open, shown), dialog.answer]);
      } finally {
        over.abort();
        if (this.#dialog === dialog) this.#dialog = undefined;
        if (!this.#question) this.hearing.release('answer');
      }
    };
  }

  readonly #onSpeech = (): void => {
    if (!this.#question) this.#parts.warm();
  };

  readonly #onWords = (words: Words): void => {
    const { voice, submit } = this.#parts;
    const { text, attention } = words;
    if (attention === 'dictation') {
      this.#typing = this.#typing.then(() => this.#type(text));
      return;
    }
    const answer = answerIn(text);
    if (this.#question && answer) {
      void this.#question.hear(answer, words);
      return;
    }
    const isInstant = this.#parts.grammar.match(text) !== undefined;
    // They had only paused for breath.
    const begun =
      attention === 'afterthought' && !isInstant && this.#current?.speech.heard === ''
        ? `${this.#current.text} `
        : '';
    this.#interrupt();
    if (!isInstant) voice.cue('done');
    submit({ text: begun + text, transcribed: true });
  };

  #interrupt(): void {
    const { voice } = this.#parts;
    if (voice.speaking && this.#current) this.#cutInAfter = this.#current.speech.heard;
    voice.hush();
  }

  async #type(text: string): Promise<void> {
    const { desktop, emit } = this.#parts;
    try {
      if (this.#dictation?.signal.aborted || (await desktop.lock.isLocked())) return;
      emit({ type: 'partial', text });
      if ((await desktop.keyboard.type(`${text} `)) === 'typed') return;
      emit({
        type: 'notice',
        level: 'info',
        text: "I can't type here, so it is on the clipboard. Paste it with Ctrl+V.",
      });
    } catch (error) {
      emit({ type: 'notice', level: 'problem', text: explain(error) });
    }
  }

  async #endDictationAtLock(signal: AbortSignal): Promise<void> {
    const { lock } = this.#parts.desktop;
    while (!signal.aborted && this.hearing.attention === 'dictation') {
      const locked = await lock
        .until(true, AbortSignal.any([signal, AbortSignal.timeout(5000)]))
        .then(
          () => true,
          () => false,
        );
      if (locked) this.stop();
    }
  }
}
