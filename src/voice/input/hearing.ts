import type { Period } from '../../lib/audio/periods.ts';
import { levelOf } from '../../lib/audio/samples.ts';
import type { Master } from '../../master/master.ts';
import type { Captured } from '../../protocol/audio.ts';
import { FRAME_MS } from '../../protocol/constants.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import { explain } from '../../lib/errors.ts';
import { answerIn } from '../../assistant/routing/answers.ts';
import { isComplete, type Route } from '../../assistant/routing/router.ts';
import { Ear, type EarEvent, type EarParts } from './ear.ts';
import { EchoGuard } from './echo.ts';
import { LateEcho } from './late-echo.ts';
import { LIKENESS, type Likeness } from './likeness.ts';
import { ECHO_WINDOW_MS, isOwnSpeech, repeatsJarvis, VOWEL_MS, type Heard } from './own-words.ts';
import { Microphone, type Filtered } from './microphone.ts';
import type { SoundServer } from '../../platform/sound/sound.ts';
import type { Audio } from '../audio.ts';
import type { Played } from '../output/played.ts';
import type { Devices, Session, SessionEvent } from '../session-types.ts';
import { isCalled, modeOf } from '../session.ts';

/** A late echo is turned down this far, or the recogniser would read it with the words that follow. */
const MASKED = 0.001;
/** After this delay the recogniser has started, so comparing the sound doesn't hold it up. */
const COMPARE_AFTER_MS = 15;

type Frame = Filtered & { chance: number };

/** Describes an utterance up to its latest pause. */
interface Paused extends Period {
  likeness: () => Likeness;
}

export interface HearingParts {
  audio: Audio;
  master: Pick<Master, 'detectVoice' | 'quickRecogniser' | 'keepsUp' | 'recognise'>;
  sound: Pick<SoundServer, 'defaultSourceChanged'>;
  played: Played;
  session: () => Session;
  name: () => string;
  /** Gives the commands that a short utterance is likely to be, where they aren't the usual ones. */
  commands: () => string[] | undefined;
  route: EarParts['route'];
  dispatch: (event: SessionEvent) => void;
  emit: (event: AssistantEvent) => void;
  /** Someone is speaking to Jarvis. */
  onSpeech: () => void;
  /** The user has paused after these words. With none, they have gone on, or the utterance is over. */
  onLikelyWords: (text: string | undefined) => void;
  /** An utterance has ended, and it was the user's. */
  onWords: (heard: Heard, route: Route) => void;
}

/** Turns the microphone's sound into the session's events, and keeps Jarvis's own voice out of them. */
export class Hearing {
  readonly #parts: HearingParts;
  readonly #microphone: Microphone;
  readonly #ear: Ear<Frame>;
  readonly #lateEcho: LateEcho;
  #echo = new EchoGuard();
  /** Tracks whether Jarvis spoke during the current utterance, and how much of the utterance was voice. */
  #utterance = { overlapped: false, voicedMs: 0 };
  #paused: Paused | undefined;
  #lastFrameOverlapped = false;
  #device = '';

  constructor(parts: HearingParts) {
    const { audio, master, sound, played, session, name, route, dispatch, emit } = parts;
    this.#parts = parts;
    this.#lateEcho = new LateEcho((period) => played.peakDuring(period));
    this.#ear = new Ear({
      quick: master.quickRecogniser,
      recognise: (spans, signal, how) =>
        master.recognise(spans, signal, { ...how, commands: parts.commands() }),
      keepsUp: () => master.keepsUp,
      interrupts: () => session().speaking !== undefined && !session().dialog,
      mode: () => modeOf(session()),
      isAnswer: (text) => session().dialog === 'shown' && answerIn(text) === 'no',
      on: this.#onEar,
      route,
      name,
    });
    this.#microphone = new Microphone({
      audio,
      master,
      sound,
      onSilent: (text) => {
        if (!session().attention) emit({ type: 'notice', level: 'problem', text });
      },
      onOpen: (device) => {
        if (device !== this.#device) this.#echo = new EchoGuard();
        this.#device = device;
        dispatch({ type: 'microphone_opened' });
      },
      filter: this.#filter,
      onFrame: this.#onFrame,
      onFault: this.#onFault,
    });
  }

  get isLive(): boolean {
    return this.#microphone.live;
  }

  set({ microphone, key }: Devices): void {
    this.#ear.key = key;
    this.#microphone.want(microphone !== 'closed');
    this.#microphone.idle = microphone !== 'engaged';
    this.#parts.audio.pace(microphone === 'engaged');
  }

  dropUtterance(): void {
    this.#ear.reset();
  }

  readonly #filter = (captured: Captured): Filtered => {
    const { busy } = this.#ear;
    const overlapped = captured.played > 0;
    const hasFinished = overlapped && this.#parts.played.hadFinished(captured.at);
    const { samples, admitted } = this.#echo.filter(captured, { userSpeaks: busy, hasFinished });
    const late = this.#lateEcho.judge(captured.at, levelOf(captured.samples));
    if (late === 'echo' && !busy) {
      const masked = samples.map((sample) => sample * MASKED);
      return { captured, samples: masked, overlapped: true, admitted: false };
    }
    const { settings, attention } = this.#parts.session();
    // A question may always be interrupted with its answer.
    const mayCutIn = hasFinished || settings.bargeIn || attention?.kind === 'answer';
    return {
      captured,
      samples,
      overlapped: overlapped || late !== 'none',
      admitted: !overlapped || busy || (admitted && mayCutIn),
    };
  };

  readonly #onFrame = async (frame: Filtered, chance: number): Promise<void> => {
    const { session, dispatch } = this.#parts;
    this.#lastFrameOverlapped = frame.overlapped;
    this.#utterance.overlapped ||= frame.overlapped;
    if (chance > 0.5) this.#utterance.voicedMs += FRAME_MS;
    await this.#ear.push({ ...frame, chance: frame.admitted ? chance : 0 });
    if (session().attention)
      dispatch({ type: 'quiet', ms: FRAME_MS, fault: this.#microphone.silence });
  };

  readonly #onEar = (event: EarEvent<Frame>): void => {
    const { session, dispatch, emit, onSpeech, onLikelyWords } = this.#parts;
    if (event.type === 'failed') this.#onFault(event.error);
    else if (event.type === 'paused') this.#onPaused(event);
    else if (event.type === 'ended') this.#onEnded(event);
    else if (event.type === 'piece') dispatch({ type: 'dictated', text: event.text });
    // Words that may be Jarvis's own echo are sent nowhere until they have been judged.
    else if (event.type === 'likely')
      onLikelyWords(this.#utterance.overlapped ? undefined : event.text);
    else if (event.type === 'partial') {
      onSpeech();
      if (!this.#utterance.overlapped && session().utterance?.attention !== 'answer') emit(event);
    } else {
      this.#utterance = { overlapped: this.#lastFrameOverlapped, voicedMs: 0 };
      dispatch({ type: 'utterance_began', woken: event.type === 'woken' });
      onSpeech();
    }
  };

  #onPaused({ frames, voiced }: { frames: Frame[]; voiced: Frame[] }): void {
    const { played } = this.#parts;
    const plain = (some: Frame[]): Captured[] => some.map(({ captured }) => captured);
    let known: Likeness | undefined;
    const likeness = (): Likeness => (known ??= played.likenessTo(plain(voiced), plain(frames)));
    const from = voiced[0]?.captured.at ?? -Infinity;
    this.#paused = { from, to: (voiced.at(-1)?.captured.at ?? from) + FRAME_MS, likeness };
    setTimeout(likeness, COMPARE_AFTER_MS).unref();
  }

  #onEnded({ text, woken, route, unclear }: Extract<EarEvent, { type: 'ended' }>): void {
    const { session, dispatch, onWords, onLikelyWords } = this.#parts;
    if (!this.#paused) throw new Error('An utterance ended without a pause.');
    const { from, to } = this.#paused;
    const likeness = this.#paused.likeness();
    this.#paused = undefined;
    const heard = { text, from, to, likeness: likeness.score };
    const echo = this.#judgeEcho(heard, { woken, isCommand: isComplete(route) }, likeness);
    if (text !== '' && !echo) onWords(heard, route);
    // Only someone who has called Jarvis is told, since anything else may be a radio.
    else if (unclear && !echo && isCalled(session())) this.#onFault(unclear);
    else dispatch({ type: 'utterance_ended', nameAlone: woken && !echo });
    onLikelyWords(undefined);
  }

  /** Gives whether the utterance was Jarvis's own voice, and learns from it what echo to expect. */
  #judgeEcho(
    heard: Heard,
    { woken, isCommand }: { woken: boolean; isCommand: boolean },
    likeness: Likeness,
  ): boolean {
    const { played, session, emit, name } = this.#parts;
    const { overlapped, voicedMs } = this.#utterance;
    const answer = answerIn(heard.text);
    const said = played.saidDuring({ from: heard.from - ECHO_WINDOW_MS, to: heard.to });
    const echo = isOwnSpeech({
      heard: woken ? { ...heard, text: `${name()} ${heard.text}` } : heard,
      said,
      isCurt:
        isCommand ||
        answer === 'no' ||
        (answer === 'yes' && session().attention?.kind === 'answer'),
      voicedInEchoMs: overlapped && !woken ? voicedMs : undefined,
    });
    // The first late echo is no failure of the guard, which couldn't have expected it.
    const isNews = echo && likeness.score >= LIKENESS.other && this.#lateEcho.learn(likeness);
    // A cough or a mumbled word is dropped like an echo, but says nothing against the guard.
    const wasSomeoneElse =
      echo &&
      likeness.score < LIKENESS.other &&
      voicedMs >= VOWEL_MS &&
      !repeatsJarvis(heard, said);
    if (!overlapped || isNews || wasSomeoneElse) return echo;
    this.#echo.learn(echo);
    if (echo && this.#echo.halfDuplex) {
      emit({
        type: 'notice',
        level: 'info',
        text: 'I hear my own voice here, so use the hotkey to interrupt me.',
      });
    }
    return echo;
  }

  readonly #onFault = (error: unknown): void => {
    this.#parts.dispatch({ type: 'microphone_failed', fault: explain(error) });
  };
}
