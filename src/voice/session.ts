// These pure functions decide when Jarvis listens, how the user's words are treated, and who may speak.
import { runsBeside } from '../assistant/routing/router.ts';
import type {
  Attention,
  Devices,
  Readings,
  Session,
  SessionEffect,
  SessionEvent,
  Words,
} from './session-types.ts';

/** Each kind of attention waits this long for speech to begin. */
const WAIT_MS: Record<Attention, number> = {
  request: 8000,
  follow_up: 5000,
  missing_slot: 8000,
  afterthought: 1500,
  answer: Infinity,
  dictation: 15_000,
};
/** A key that is down for longer is being held to talk. */
const TAP_MS = 500;
const ANSWER_OUTSIDE_TURN_MS = 20_000;
const MUTED = 'The microphone is muted. Unmute it in the menu of my tray icon.';

export const START: Session = {
  settings: { wakeWord: false, bargeIn: false, followUp: false },
  muted: false,
  metered: false,
  fault: undefined,
  key: 'up',
  attention: undefined,
  utterance: undefined,
  turns: [],
  speaking: undefined,
  waitingToSpeak: [],
  paused: undefined,
  dialog: undefined,
  cutInAfter: undefined,
};

/** Collects a step's changes to a copy of the state, and its effects so far. */
interface Draft {
  state: Session;
  readings: Readings;
  add: (effect: SessionEffect) => void;
}

export function step(
  before: Session,
  event: SessionEvent,
  readings: Readings,
): [Session, SessionEffect[]] {
  const effects: SessionEffect[] = [];
  const draft: Draft = { state: { ...before }, readings, add: (effect) => effects.push(effect) };
  apply(draft, event);
  passSpeaker(draft);
  if (isDictating(before) && !isDictating(draft.state)) effects.push({ type: 'finish_typing' });
  const [was, devices] = [devicesOf(before), devicesOf(draft.state)];
  if (JSON.stringify(was) !== JSON.stringify(devices)) effects.push({ type: 'devices', devices });
  return [draft.state, effects];
}

export function devicesOf(state: Session): Devices {
  const { muted, attention, utterance, turns, metered, settings, key } = state;
  // The microphone stays open through a spoken turn, so that the user can speak over the reply.
  const engaged = Boolean(attention ?? utterance) || turns.length > 0 || metered;
  const idle = settings.wakeWord ? 'wake_word' : 'closed';
  const kind = utterance ? utterance.attention : attention?.kind;
  return {
    microphone: muted ? 'closed' : engaged ? 'engaged' : idle,
    showsListening: kind !== 'answer' && Boolean(utterance ?? (kind && kind !== 'afterthought')),
    // Speech is only paused, since the sound may yet prove to be a cough or an echo.
    speechPaused: utterance !== undefined,
    key,
  };
}

/** Says how to treat speech that begins now. */
export function modeOf(state: Session): 'ignored' | 'wake_word' | 'request' | 'dictation' {
  const { attention, turns, speaking, settings } = state;
  if (attention?.kind === 'dictation') return 'dictation';
  if (attention || speaking !== undefined || (turns.length > 0 && settings.bargeIn))
    return 'request';
  return settings.wakeWord ? 'wake_word' : 'ignored';
}

/** Gives true when the user has called Jarvis and is about to speak. */
export function isCalled({ attention }: Session): boolean {
  return attention?.kind === 'request' || attention?.kind === 'dictation';
}

function isDictating({ attention, utterance }: Session): boolean {
  return attention?.kind === 'dictation' || utterance?.attention === 'dictation';
}

function apply(draft: Draft, event: SessionEvent): void {
  const { state, add } = draft;
  switch (event.type) {
    case 'listen':
      listen(draft);
      break;
    case 'invite':
      attend(draft, 'missing_slot');
      break;
    case 'dictate':
      toggleDictation(draft, event.holdable);
      break;
    case 'stop':
      stop(draft);
      break;
    case 'pause':
      pause(draft);
      break;
    case 'hotkey':
      pressHotkey(draft, event);
      break;
    case 'key_released':
      releaseKey(draft, event.heldMs);
      break;
    case 'mute':
      state.muted = event.on;
      if (event.on) stopListening(draft);
      break;
    case 'meter':
      if (event.on && state.muted) add({ type: 'refuse', reason: MUTED });
      else [state.metered, state.fault] = [event.on, undefined];
      break;
    case 'settings':
      state.settings = event.settings;
      break;
    case 'microphone_opened':
      onMicrophoneOpened(draft);
      break;
    case 'microphone_failed':
      onFault(draft, event.fault);
      break;
    case 'quiet':
      onQuiet(draft, event);
      break;
    case 'utterance_began':
      if (state.muted) break;
      state.utterance = { attention: state.attention?.kind };
      if (event.woken) add({ type: 'attending', dictation: false });
      if (isDictating(state)) add({ type: 'choose_field' });
      break;
    case 'dictated':
      if (state.utterance?.attention !== 'dictation') break;
      if (state.attention) state.attention = { ...state.attention, leftMs: WAIT_MS.dictation };
      add({ type: 'type', text: event.text });
      break;
    case 'dictation_ended':
      if (state.attention?.kind === 'dictation') endDictation(draft);
      break;
    case 'utterance_ended':
      onUtteranceEnded(draft, event);
      break;
    case 'wants_to_speak':
      if (event.speech !== state.speaking && !state.waitingToSpeak.includes(event.speech))
        state.waitingToSpeak = [...state.waitingToSpeak, event.speech];
      break;
    case 'fell_silent':
      forgetSpeech(state, event.speech);
      break;
    case 'tool_started':
      // From here on, a remark in the room mustn't join the request and start its work again.
      if (lastForModel(state)?.id === event.turn) release(state, 'afterthought');
      break;
    case 'turn_ended':
      onTurnEnded(draft, event);
      break;
    case 'dialog_opened':
      state.dialog = 'opening';
      // Dictated keys could otherwise land in the dialog.
      add({ type: 'stop_typing' });
      release(state, 'dictation');
      break;
    case 'dialog_shown':
      state.dialog = 'shown';
      break;
    case 'dialog_asked':
      // Only a question that is put aloud opens the microphone by itself.
      if (state.dialog === 'shown') attend(draft, 'answer');
      break;
    case 'job_announced':
      offerFollowUp(draft);
      break;
    case 'dialog_closed':
      state.dialog = undefined;
      release(state, 'answer');
      break;
    case 'resumed':
    case 'conversation_moved_on':
      state.cutInAfter = state.paused = undefined;
  }
}

function waitFor(kind: Attention, { turns }: Session): number {
  // Outside a spoken turn, whatever is said in the room would otherwise be taken for a request while the dialog stays.
  return kind === 'answer' && turns.length === 0 ? ANSWER_OUTSIDE_TURN_MS : WAIT_MS[kind];
}

function attend({ state, readings, add }: Draft, kind: Attention): void {
  if (state.muted) return;
  state.attention = { kind, leftMs: waitFor(kind, state) };
  if (!isCalled(state)) return;
  state.fault = undefined;
  if (!state.utterance) add({ type: 'drop_utterance' });
  add({ type: 'attending', dictation: kind === 'dictation' });
  // The cue waits until the microphone is live, or the user's first word would be lost.
  if (readings.microphoneIsLive) add({ type: 'cue', name: 'listening' });
  add({ type: 'warm' });
}

/** Ends this kind of attention. An utterance under way goes on. */
function release(state: Session, kind: Attention): void {
  if (state.attention?.kind === kind) state.attention = undefined;
}

function listen(draft: Draft): void {
  const { state, add } = draft;
  if (state.muted) {
    add({ type: 'refuse', reason: MUTED });
    return;
  }
  add({ type: 'stop_typing' });
  add({ type: 'silence_ringing' });
  cutIn(draft);
  if (state.dialog === 'shown') add({ type: 'cue', name: 'listening' });
  attend(draft, state.dialog === 'shown' ? 'answer' : 'request');
}

function toggleDictation(draft: Draft, holdable = false): void {
  const { state, add } = draft;
  if (state.attention?.kind === 'dictation') endDictation(draft);
  else if (state.muted || state.dialog)
    add({ type: 'refuse', reason: state.muted ? MUTED : 'Answer the dialog first.' });
  else {
    add({ type: 'start_typing' });
    cutIn(draft);
    attend(draft, 'dictation');
    if (holdable) state.key = 'held';
  }
}

/** The words under way are still typed. */
function endDictation({ state, add }: Draft): void {
  state.key = state.utterance ? 'released' : 'up';
  state.attention = undefined;
  add({ type: 'cue', name: 'done' });
}

function releaseKey(draft: Draft, heldMs: number): void {
  const { state } = draft;
  if (state.key !== 'held') return;
  if (heldMs <= TAP_MS) state.key = 'up';
  else if (state.attention?.kind === 'dictation') endDictation(draft);
  else state.key = state.utterance ? 'released' : 'up';
}

/** The hotkey starts listening when Jarvis is idle or its work is long. Otherwise it stops Jarvis. */
function pressHotkey(draft: Draft, event: Extract<SessionEvent, { type: 'hotkey' }>): void {
  const { state, add } = draft;
  const isListening = isCalled(state) || state.utterance !== undefined;
  const isSpeaking = state.speaking !== undefined;
  const keepsWork = event.workload === 'long' && !state.muted;
  if (keepsWork && isListening) {
    add({ type: 'stop_typing' });
    stopListening(draft);
  } else if (!keepsWork && (event.workload !== 'none' || isListening || isSpeaking)) {
    stop(draft);
    add({ type: 'interrupt_work' });
  } else {
    listen(draft);
    if (event.holdable && !state.muted) state.key = 'held';
  }
}

function stop(draft: Draft): void {
  const { state, add } = draft;
  add({ type: 'stop_typing' });
  add({ type: 'silence_ringing' });
  cutIn(draft);
  for (const speech of state.waitingToSpeak) add({ type: 'cut_off', speech });
  state.waitingToSpeak = [];
  state.paused = undefined;
  stopListening(draft);
}

/** A pause ends the speech, so that Jarvis isn't kept busy and listening. Its rest is said by the turn that resumes it. */
function pause(draft: Draft): void {
  const { state, add } = draft;
  // A spoken "pause" has already suspended the speech.
  const speech = state.speaking ?? state.waitingToSpeak[0];
  if (speech === undefined) return;
  noteHowFarItGot(draft, speech);
  forgetSpeech(state, speech);
  state.paused = speech;
  add({ type: 'pause', speech });
}

function stopListening({ state, add }: Draft): void {
  add({ type: 'drop_utterance' });
  state.attention = state.utterance = undefined;
  state.key = 'up';
}

/** The model is told how much of its reply the user heard. */
function noteHowFarItGot({ state, readings }: Draft, speech: string): void {
  if (state.turns.some(({ id, forModel }) => id === speech && forModel))
    state.cutInAfter = readings.heardOf(speech);
}

function cutIn(draft: Draft): void {
  const { state, add } = draft;
  const { speaking: speech } = state;
  if (speech === undefined) return;
  noteHowFarItGot(draft, speech);
  state.speaking = undefined;
  add({ type: 'cut_off', speech });
}

function onMicrophoneOpened({ state, add }: Draft): void {
  add({ type: 'drop_utterance' });
  state.utterance = undefined;
  if (state.key === 'released') state.key = 'up';
  if (isCalled(state)) add({ type: 'cue', name: 'listening' });
  else if (state.fault) add({ type: 'notice', level: 'info', text: 'The microphone is back.' });
  state.fault = undefined;
}

/** A fault is told once, and aloud only to someone who is waiting to be heard. */
function onFault(draft: Draft, text: string): void {
  const { state, add } = draft;
  const aloud = isCalled(state) || state.utterance !== undefined;
  if (aloud || text !== state.fault) add({ type: 'notice', level: 'problem', text, aloud });
  state.fault = text;
  stopListening(draft);
}

function onQuiet(draft: Draft, { ms, fault }: Extract<SessionEvent, { type: 'quiet' }>): void {
  const { state, add } = draft;
  if (!state.attention || state.utterance || state.key === 'held') return;
  const { kind, leftMs } = state.attention;
  if (leftMs > ms) state.attention = { kind, leftMs: leftMs - ms };
  else if (fault && isCalled(state)) onFault(draft, fault);
  else {
    if (kind === 'request') add({ type: 'notice', level: 'info', text: "I didn't hear anything." });
    if (kind !== 'afterthought') add({ type: 'cue', name: 'done' });
    state.attention = undefined;
  }
}

function onUtteranceEnded(
  draft: Draft,
  { words, nameAlone }: Extract<SessionEvent, { type: 'utterance_ended' }>,
): void {
  const { state, add } = draft;
  const { utterance, attention } = state;
  // A stop or a mute dropped the utterance while the recogniser was still working on it.
  if (!utterance) return;
  [state.utterance, state.key] = [undefined, 'up'];
  if (!words) {
    if (nameAlone) attend(draft, 'request');
    return;
  }
  const goesOn = attention?.kind === 'dictation' || attention?.kind === 'answer';
  state.attention = goesOn
    ? { kind: attention.kind, leftMs: waitFor(attention.kind, state) }
    : undefined;
  if (utterance.attention === 'dictation') add({ type: 'type', text: words.text });
  else if (state.dialog === 'shown' && words.answer)
    add({ type: 'answer_dialog', answer: words.answer });
  else takeRequest(draft, words, utterance.attention === 'afterthought');
}

function takeRequest(draft: Draft, { text, route, turn }: Words, isAfterthought: boolean): void {
  const { state, readings, add } = draft;
  const request = { text, transcribed: true };
  if (route.to === 'stop') {
    stop(draft);
    add({ type: 'submit', turn, request, route });
    return;
  }
  add({ type: 'silence_ringing' });
  if (route.to !== 'model') {
    const goesFirst = runsBeside(route);
    // A reply goes on after a quick command, but not after one that undoes it or starts the music.
    if (goesFirst && !(route.to === 'tool' && route.endsListening)) suspend(draft);
    else cutIn(draft);
    state.turns = [...state.turns, { id: turn, text, forModel: false, goesFirst }];
    add({ type: 'submit', turn, request, route });
    return;
  }
  const last = lastForModel(state);
  // If no reply has been heard yet, the user had only paused for breath, so the two utterances are joined.
  const begun = isAfterthought && last && readings.heardOf(last.id) === '' ? last : undefined;
  cutIn(draft);
  if (begun) add({ type: 'cancel_turn', turn: begun.id });
  const whole = begun ? `${begun.text} ${text}` : text;
  add({ type: 'cue', name: 'done' });
  add({
    type: 'submit',
    turn,
    request: { ...request, text: whole, cutInAfter: begun ? undefined : state.cutInAfter },
    route: begun ? undefined : route,
  });
  state.cutInAfter = state.paused = undefined;
  state.turns = [...state.turns, { id: turn, text: whole, forModel: true, goesFirst: false }];
  attend(draft, 'afterthought');
}

function suspend({ state, add }: Draft): void {
  const { speaking: speech } = state;
  if (speech === undefined) return;
  [state.speaking, state.waitingToSpeak] = [undefined, [speech, ...state.waitingToSpeak]];
  // A resumed reply went first too, and would otherwise take the speaker straight back.
  state.turns = state.turns.map((turn) =>
    turn.id === speech ? { ...turn, goesFirst: false } : turn,
  );
  add({ type: 'suspend', speech });
}

function onTurnEnded(draft: Draft, event: Extract<SessionEvent, { type: 'turn_ended' }>): void {
  const { state } = draft;
  if (!state.turns.some(({ id }) => id === event.turn)) return;
  if (lastForModel(state)?.id === event.turn) release(state, 'afterthought');
  state.turns = state.turns.filter(({ id }) => id !== event.turn);
  if (event.listening === 'no' || state.attention || state.utterance) return;
  if (event.listening === 'for the answer') attend(draft, 'missing_slot');
  else offerFollowUp(draft);
}

function offerFollowUp(draft: Draft): void {
  const { settings, turns, attention, utterance } = draft.state;
  if (settings.followUp && turns.length === 0 && !attention && !utterance)
    attend(draft, 'follow_up');
}

function lastForModel({ turns }: Session): Session['turns'][number] | undefined {
  return turns.findLast(({ forModel }) => forModel);
}

function forgetSpeech(state: Session, speech: string): void {
  if (state.speaking === speech) state.speaking = undefined;
  state.waitingToSpeak = state.waitingToSpeak.filter((other) => other !== speech);
}

/** Gives a free speaker to the next speech, unless the user is speaking or about to. */
function passSpeaker({ state, add }: Draft): void {
  if (state.speaking !== undefined || state.utterance || isCalled(state)) return;
  // A command that waits behind a dialog mustn't keep that dialog's question from being asked.
  const first = state.dialog ? [] : state.turns.filter(({ goesFirst }) => goesFirst);
  const speech = state.waitingToSpeak.find(
    (waiting) => first.length === 0 || first.some(({ id }) => id === waiting),
  );
  if (speech === undefined) return;
  forgetSpeech(state, speech);
  state.speaking = speech;
  add({ type: 'speak', speech });
}
