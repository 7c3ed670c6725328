import { MIN_VOICED_FRAMES, VOICE_OFF, VOICE_ON } from '../master/speech-spans.ts';
import { FRAME, HEARING_RATE } from '../protocol/constants.ts';

const FRAME_MS = (1000 * FRAME) / HEARING_RATE;

export const WAIT_FOR_SPEECH_MS = 8000;
export const END_OF_SPEECH_MS = 900;
export const LONGEST_UTTERANCE_MS = 60_000;

/** Far below the noise of any real microphone. */
const DIGITAL_SILENCE = 1e-6;

export type Listening =
  | { phase: 'waiting'; elapsedMs: number; voicedFrames: number; anySignal: boolean }
  | { phase: 'speech'; elapsedMs: number; quietMs: number }
  | { phase: 'ended'; heard: 'speech' | 'nothing' | 'dead_microphone' };

export interface Frame {
  /** Of speech. */
  chance: number;
  peak: number;
}

export const OPENED: Listening = {
  phase: 'waiting',
  elapsedMs: 0,
  voicedFrames: 0,
  anySignal: false,
};

/** Decides when an utterance starts and ends. Time is counted in frames, so a slow machine hears the same. */
export function hear(state: Listening, { chance, peak }: Frame): Listening {
  if (state.phase === 'ended') return state;
  const elapsedMs = state.elapsedMs + FRAME_MS;
  if (state.phase === 'speech') {
    // Once a pause has begun, only clear speech ends it.
    const voiced = chance >= (state.quietMs > 0 ? VOICE_ON : VOICE_OFF);
    const quietMs = voiced ? 0 : state.quietMs + FRAME_MS;
    const over = quietMs >= END_OF_SPEECH_MS || elapsedMs >= LONGEST_UTTERANCE_MS;
    return over ? { phase: 'ended', heard: 'speech' } : { phase: 'speech', elapsedMs, quietMs };
  }
  const voiced = chance >= (state.voicedFrames > 0 ? VOICE_OFF : VOICE_ON);
  const voicedFrames = voiced ? state.voicedFrames + 1 : 0;
  const anySignal = state.anySignal || peak > DIGITAL_SILENCE;
  if (voicedFrames >= MIN_VOICED_FRAMES) return { phase: 'speech', elapsedMs: 0, quietMs: 0 };
  if (elapsedMs < WAIT_FOR_SPEECH_MS || voiced) {
    return { phase: 'waiting', elapsedMs, voicedFrames, anySignal };
  }
  return { phase: 'ended', heard: anySignal ? 'nothing' : 'dead_microphone' };
}
