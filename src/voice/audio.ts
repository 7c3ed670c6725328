import type { Captured, Sound, Sounded } from '../protocol/audio.ts';

/** The shell's microphone and speaker. */
export interface Audio {
  /** The microphone closes when `frames` is left, or when the signal fires. */
  openMicrophone(
    signal: AbortSignal,
  ): Promise<{ device: string; frames: AsyncIterable<Captured[]> }>;
  /** Whether frames are wanted at once, and through the echo canceller too. Idle listening does without both. */
  pace(prompt: boolean): void;
  /** Queues sound behind what already plays, and resolves once it has been heard or stopped. */
  play(sound: Sound, signal: AbortSignal, onSounded: (stretch: Sounded) => void): Promise<void>;
  /** Plays at once, beside anything else. */
  cue(sound: Sound): void;
  pause(paused: boolean): void;
}
