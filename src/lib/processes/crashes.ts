/** A process that dies this often within the window has a fault that restarting won't fix. */
const MAX_CRASHES = 5;
const WINDOW_MS = 30_000;

export const CRASHED =
  'Jarvis stopped unexpectedly and is starting again. The conversation is kept.';

/** Adds a crash to the list of times, and drops those that are no longer recent. */
export function afterCrash(earlier: readonly number[], now = Date.now()): number[] {
  return [...earlier.filter((at) => now - at < WINDOW_MS), now];
}

export function keepsCrashing(crashes: readonly number[]): boolean {
  return crashes.length >= MAX_CRASHES;
}
