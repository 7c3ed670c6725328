import type { Desktop } from '../../platform/desktop.ts';

/** Gives true when Do Not Disturb is on, or another program has the microphone, as in a call. */
export async function wantsQuiet({
  switches,
  sound,
}: Pick<Desktop, 'switches' | 'sound'>): Promise<boolean> {
  const reasons = await Promise.all([
    switches.do_not_disturb.get().catch(() => false),
    sound.microphoneIsTaken().catch(() => false),
  ]);
  return reasons.includes(true);
}
