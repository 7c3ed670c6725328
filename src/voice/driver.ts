import { randomUUID } from 'node:crypto';
import { checkUnlocked } from '../assistant/check-request.ts';
import { answerIn } from '../assistant/routing/answers.ts';
import type { EarlyRequest } from '../assistant/early-request.ts';
import type { Rewriter } from '../assistant/rewriter.ts';
import type { OwnSpeech } from '../assistant/routing/own-speech.ts';
import type { Route, Router } from '../assistant/routing/router.ts';
import type { PendingAttachments } from '../assistant/pending-attachments.ts';
import type { Scheduler } from '../assistant/scheduler.ts';
import type { Status } from '../assistant/status.ts';
import type { OpenSpokenDialog, TurnSpeech } from '../assistant/voice-port.ts';
import { commandPhrases } from '../lib/dictation/compose.ts';
import { explain, Problem } from '../lib/errors.ts';
import type { Master } from '../master/master.ts';
import type { Desktop } from '../platform/desktop.ts';
import type { AssistantEvent } from '../protocol/events.ts';
import type { AttachedFile, TurnRequest } from '../protocol/requests.ts';
import type { Settings } from '../settings/schema.ts';
import type { Audio } from './audio.ts';
import { OpenDialog } from './confirming/open-dialog.ts';
import { Dictation } from './dictation/dictation.ts';
import type { DictationHistory } from './dictation/history.ts';
import { Hearing } from './input/hearing.ts';
import type { Heard } from './input/own-words.ts';
import { wantsQuiet } from './output/quiet.ts';
import { Speaker } from './output/speaker.ts';
import type { Devices, Session, SessionEffect, SessionEvent } from './session-types.ts';
import { START, step } from './session.ts';

export interface VoiceDriverParts {
  audio: Audio;
  master: Master;
  desktop: Pick<Desktop, 'sound' | 'lock' | 'textFields' | 'clipboard' | 'switches'>;
  settings: { readonly current: Settings };
  router: Pick<Router, 'route'>;
  scheduler: Pick<Scheduler, 'submit' | 'find' | 'cancel' | 'interrupt' | 'isEmpty'>;
  attachments: Pick<PendingAttachments, 'send' | 'restore'>;
  status: Status;
  dictations: DictationHistory;
  rewriter: Rewriter;
  name: () => string;
  /** Gets ready for a request that is on its way. */
  warm: () => void;
  askEarly: (request: TurnRequest) => EarlyRequest;
  silenceRinging: () => void;
  emit: (event: AssistantEvent) => void;
}

/** Feeds the session its events, and carries out its effects on the microphone, the speaker and the scheduler. It decides nothing. */
export class VoiceDriver {
  readonly speaker: Speaker;
  readonly dictation: Dictation;
  readonly #parts: VoiceDriverParts;
  readonly #hearing: Hearing;
  /** An effect can cause an event, whose own effects wait here until the earlier ones are done. */
  readonly #effects: { effect: SessionEffect; heard: Heard | undefined }[] = [];
  #session = START;
  #dialog: OpenDialog | undefined;
  #leaveListening: (() => void) | undefined;
  #paused = false;
  #keyMovedAt = -Infinity;
  /** This belongs to the utterance under way, until its turn takes it. */
  #early: EarlyRequest | undefined;

  constructor(parts: VoiceDriverParts) {
    const { audio, master, desktop, settings, router, status, name, warm, emit } = parts;
    const dispatch = this.dispatch.bind(this);
    this.#parts = parts;
    const playsCues = (): boolean => settings.current.cues;
    this.speaker = new Speaker({ audio, master, playsCues, status, dispatch, emit });
    this.#hearing = new Hearing({
      audio,
      master,
      sound: desktop.sound,
      played: this.speaker.played,
      session: () => this.#session,
      commands: () => (this.#isDictating ? commandPhrases(settings.current.language) : undefined),
      route: (text) => router.route({ text }),
      name,
      dispatch,
      emit: (event) => {
        if (event.type !== 'partial' || !(this.#isDictating && this.dictation.isSecret))
          emit(event);
      },
      onSpeech: () => {
        if (this.#session.dialog !== 'shown') warm();
      },
      onLikelyWords: this.#onLikelyWords,
      onWords: this.#onWords,
    });
    this.dictation = new Dictation({
      desktop,
      settings,
      history: parts.dictations,
      rewriter: parts.rewriter,
      isOn: () => this.#session.attention?.kind === 'dictation',
      sinceKeyMs: () => (this.#session.key === 'held' ? 0 : performance.now() - this.#keyMovedAt),
      isAsking: () => this.#session.dialog !== undefined,
      end: dispatch.bind(null, { type: 'dictation_ended' }, undefined),
      emit,
    });
  }

  get session(): Readonly<Session> {
    return this.#session;
  }

  get ownSpeech(): OwnSpeech {
    const { speaking = '', paused, turns } = this.#session;
    const isReply = turns.some(({ id, forModel }) => id === speaking && forModel);
    // Over a word or two of confirmation, "pause" is still meant for the music.
    if (isReply || (this.speaker.find(speaking)?.sentencesLeft ?? 0) > 1) return 'speaking';
    return paused !== undefined && this.speaker.canResume ? 'paused' : undefined;
  }

  /** Pauses or resumes Jarvis's own speech, and gives the answer of the turn that asked for it. */
  async steerSpeech(order: 'pause' | 'resume', isSpoken: boolean): Promise<string> {
    if (order === 'pause') {
      this.dispatch({ type: 'pause' });
      return 'Paused.';
    }
    await checkUnlocked(this.#parts.desktop.lock);
    const rest = this.speaker.resume() || 'That was all.';
    this.dispatch({ type: 'resumed' });
    if (!isSpoken) void this.speaker.say(rest);
    return rest;
  }

  /** Throws when the session refuses a command. `heard` is the sound of the words in the event. */
  dispatch(event: SessionEvent, heard?: Heard): void {
    if (event.type === 'dictate' || event.type === 'key_released')
      this.#keyMovedAt = performance.now();
    const [session, effects] = step(this.#session, event, {
      microphoneIsLive: this.#hearing.isLive,
      heardOf: (speech) => this.speaker.find(speech)?.heard ?? '',
    });
    this.#session = session;
    const isNested = this.#effects.length > 0;
    this.#effects.push(...effects.map((effect) => ({ effect, heard })));
    if (!isNested) this.#carryOutAll();
    const refusal = effects.find((effect) => effect.type === 'refuse');
    if (refusal) throw new Problem(refusal.reason);
  }

  followSettings(): void {
    const {
      wake_word: wakeWord,
      barge_in: bargeIn,
      follow_up: followUp,
    } = this.#parts.settings.current;
    this.dispatch({ type: 'settings', settings: { wakeWord, bargeIn, followUp } });
    this.dictation.showHistory();
  }

  /** Lets a clear yes or no answer the dialog, once it is on the screen. */
  readonly openDialog: OpenSpokenDialog = (confirmation, asker, signal) => {
    const { desktop } = this.#parts;
    const { sound } = desktop;
    const dialog = new OpenDialog({ confirmation, speaker: this.speaker, sound, signal });
    this.#dialog = dialog;
    this.dispatch({ type: 'dialog_opened' });
    signal.addEventListener('abort', () => {
      this.#dialog = undefined;
      this.dispatch({ type: 'dialog_closed' });
    });
    const onScreen = Promise.withResolvers<undefined>();
    const ask = (): void => {
      if (signal.aborted) return;
      this.dispatch({ type: 'dialog_asked' });
      dialog.askAloud(asker.speech);
    };
    const shown = (): void => {
      if (signal.aborted) return;
      this.dispatch({ type: 'dialog_shown' });
      dialog.shown();
      onScreen.resolve(undefined);
      if (asker.speech) ask();
      else if (asker.beganAloud)
        void wantsQuiet(desktop).then((isQuiet) => {
          if (!isQuiet) ask();
        });
    };
    return { shown, askAloud: () => void onScreen.promise.then(ask), answer: dialog.answer };
  };

  get #isDictating(): boolean {
    return this.#session.utterance?.attention === 'dictation';
  }

  readonly #onLikelyWords = (text: string | undefined): void => {
    const { scheduler, askEarly } = this.#parts;
    const { dialog, speaking, cutInAfter } = this.#session;
    this.#early?.drop();
    // Any of these would change what the words mean, or what the model is sent with them.
    const isPlain = scheduler.isEmpty && !dialog && speaking === undefined;
    this.#early = text && isPlain ? askEarly({ text, transcribed: true, cutInAfter }) : undefined;
  };

  readonly #onWords = (heard: Heard, route: Route): void => {
    const words = { text: heard.text, route, answer: answerIn(heard.text), turn: randomUUID() };
    this.dispatch({ type: 'utterance_ended', words }, heard);
  };

  #carryOutAll(): void {
    for (const { effect, heard } of this.#effects) {
      try {
        this.#carryOut(effect, heard);
      } catch (error) {
        this.#parts.emit({ type: 'notice', level: 'problem', text: explain(error) });
      }
    }
    this.#effects.length = 0;
  }

  #carryOut(effect: SessionEffect, heard: Heard | undefined): void {
    const { scheduler, attachments, warm, silenceRinging, emit } = this.#parts;
    switch (effect.type) {
      case 'devices':
        this.#setDevices(effect.devices);
        break;
      case 'speak':
        this.speaker.find(effect.speech)?.start();
        break;
      case 'suspend':
        this.speaker.find(effect.speech)?.suspend();
        break;
      case 'cut_off':
        this.speaker.find(effect.speech)?.cutOff();
        break;
      case 'pause':
        this.speaker.pause(effect.speech);
        break;
      case 'cue':
        this.speaker.cue(effect.name);
        break;
      case 'attending':
        emit(effect);
        break;
      case 'notice':
        emit({ type: 'notice', level: effect.level, text: effect.text });
        if (effect.aloud) void this.speaker.say(effect.text);
        break;
      case 'submit':
        this.#submit(effect);
        break;
      case 'cancel_turn':
        // The user has gone on speaking, and the longer request needs the same files.
        attachments.restore(scheduler.find(effect.turn)?.request.attached ?? []);
        scheduler.cancel(effect.turn);
        break;
      case 'interrupt_work':
        scheduler.interrupt();
        break;
      case 'answer_dialog':
        if (heard) void this.#dialog?.hear(effect.answer, heard);
        break;
      case 'start_typing':
        this.dictation.start();
        break;
      case 'type':
        this.dictation.type(effect.text);
        break;
      case 'choose_field':
        this.dictation.onSpeech();
        break;
      case 'finish_typing':
        this.dictation.finish();
        break;
      case 'stop_typing':
        this.dictation.stop();
        break;
      case 'drop_utterance':
        this.#hearing.dropUtterance();
        break;
      case 'warm':
        warm();
        break;
      case 'silence_ringing':
        silenceRinging();
        break;
      case 'refuse':
    }
  }

  #setDevices(devices: Devices): void {
    const { audio, status } = this.#parts;
    this.#hearing.set(devices);
    if (devices.speechPaused !== this.#paused) audio.pause((this.#paused = devices.speechPaused));
    if (devices.showsListening) this.#leaveListening ??= status.enter('listening');
    else {
      this.#leaveListening?.();
      this.#leaveListening = undefined;
    }
  }

  #submit({ turn: id, request, route }: Extract<SessionEffect, { type: 'submit' }>): void {
    const speech = route?.to === 'stop' ? undefined : this.#speechOf.bind(this, id);
    const { scheduler, attachments } = this.#parts;
    const submit = (attached?: AttachedFile[]): void => {
      scheduler.submit({
        id,
        request: { ...request, attached },
        route,
        source: 'voice',
        speech,
        early: this.#early,
      });
    };
    try {
      // An instant command has no use for files, so they wait for the next request.
      if (route && route.to !== 'model') submit();
      else attachments.send(submit);
      this.#early = undefined;
    } catch (error) {
      this.dispatch({ type: 'turn_ended', turn: id, listening: 'no' });
      void this.speaker.say(explain(error));
      throw error;
    }
  }

  #speechOf(turn: string, signal: AbortSignal): TurnSpeech {
    const speech = this.speaker.open(turn, signal);
    let answerStart = 0;
    return {
      say: speech.say.bind(speech),
      finished: speech.finished.bind(speech),
      toolStarted: () => {
        answerStart = Infinity;
        this.dispatch({ type: 'tool_started', turn });
      },
      toolsFinished() {
        answerStart = speech.length;
        speech.goOn();
      },
      dropUnspoken() {
        speech.cutOff();
        speech.goOn();
      },
      get isAnswering() {
        return speech.hasBegunFrom(answerStart);
      },
      end: async (wanted) => {
        const listening =
          wanted === 'no' || (await this.#parts.desktop.lock.isLocked()) ? 'no' : wanted;
        this.speaker.close(turn);
        this.dispatch({ type: 'turn_ended', turn, listening });
      },
    };
  }
}
