import type { Captured, Sound, Sounded } from '../protocol/audio.ts';

/** Gives access to the microphone and the speaker, which the shell owns. */
export interface Audio {
  /** The microphone closes when `frames` is left, or when the signal fires. */
  openMicrophone(
    signal: AbortSignal,
  ): Promise<{ device: string; frames: AsyncIterable<Captured[]> }>;
  /** With `prompt`, frames arrive at once and also through the echo canceller. Idle listening needs neither. */
  pace(prompt: boolean): void;
  /** Queues sound behind what already plays, and resolves once it has been heard or stopped. */
  play(sound: Sound, signal: AbortSignal, onSounded: (stretch: Sounded) => void): Promise<void>;
  /** Plays at once, beside anything else. */
  cue(sound: Sound): void;
  pause(paused: boolean): void;
}
