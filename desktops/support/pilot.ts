import { expect } from 'vitest';
import { startPilot } from '../../e2e/support/pilot.ts';
import { ROOT } from '../../test/support/home.ts';

/** Starts the tray app with a test in the model's seat, through XWayland as `jarvis` does, and answers GNOME's question about its keys. */
export async function startPilotOn(desktop) {
  const pilot = await startPilot(desktop, { args: [ROOT, '--ozone-platform=x11'], ready: null });
  await desktop.answerAboutKeys?.();
  await expect.poll(() => desktop.controlsOf(/shortcuts|control-center/i)).toEqual([]);
  return pilot;
}
