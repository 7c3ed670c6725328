/** What dies this often within the window has a fault that restarting won't mend. */
const MAX_CRASHES = 5;
const WINDOW_MS = 30_000;

export const CRASHED =
  'Jarvis stopped unexpectedly and is starting again. The conversation is kept.';

/** The times of the recent crashes, with one just now. */
export function afterCrash(earlier: readonly number[], now = Date.now()): number[] {
  return [...earlier.filter((at) => now - at < WINDOW_MS), now];
}

export function keepsCrashing(crashes: readonly number[]): boolean {
  return crashes.length >= MAX_CRASHES;
}
