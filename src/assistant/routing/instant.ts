import { namedApplications, type Applications } from '../../platform/launchers/applications.ts';
import type { DirectCall } from '../../protocol/requests.ts';
import { parseIntent, type Intent } from './intents.ts';

/** The instant command in a text, or nothing when the model should take it. */
export async function instantCommand(
  text: string,
  applications: Pick<Applications, 'list'>,
): Promise<Intent | undefined> {
  const found = parseIntent(text);
  if (found?.intent !== 'app.open') return found;
  return namedApplications(found.slots.name ?? '', await applications.list()).length === 1
    ? found
    : undefined;
}

/** The call that carries a command out. Dismissing takes none. */
export function callOf({
  intent,
  slots: { seconds = 0, percent, name },
}: Intent): DirectCall | undefined {
  const call = (tool: string, input: object = {}): DirectCall => ({
    name: tool,
    input: JSON.parse(JSON.stringify(input)) as DirectCall['input'],
  });
  const duration = `${Math.abs(seconds)} seconds`;
  const calls: Record<Intent['intent'], DirectCall | undefined> = {
    dismiss: undefined,
    undo: call('undo'),
    'clock.time': call('clock', { tell: 'time' }),
    'clock.date': call('clock', { tell: 'date' }),
    'timer.start': call('start_timer', { duration, name }),
    'timer.change': call('change_timer', { how: seconds > 0 ? 'add' : 'remove', duration, name }),
    'timer.cancel': call('cancel_timer', { name }),
    'timer.cancel_all': call('cancel_timer', { all: true }),
    'timer.pause': call('pause_timer', { name }),
    'timer.resume': call('resume_timer', { name }),
    'timer.status': call('timer_status', { name }),
    'volume.set': call('set_volume', { percent }),
    'volume.change': call('set_volume', { change: percent }),
    'volume.mute': call('set_volume', { muted: true }),
    'volume.unmute': call('set_volume', { muted: false }),
    'media.pause': call('control_media', { command: 'pause' }),
    'media.resume': call('control_media', { command: 'play' }),
    'media.next': call('control_media', { command: 'next' }),
    'media.previous': call('control_media', { command: 'previous' }),
    'app.open': call('open_app', { name }),
  };
  return calls[intent];
}
