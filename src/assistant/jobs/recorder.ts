import type { HarnessEvent } from 'agent-harness';
import { attempt, BUGS } from '../../lib/errors.ts';
import { redactDeep, type Redact } from '../../lib/secrets/keys.ts';
import type { TurnEvent } from '../../protocol/events.ts';
import type { ActivityLog } from '../../store/activity.ts';
import { eventOfCall } from '../call-events.ts';

export type Recorder = (event: HarnessEvent) => void;

/** The calls of a job or a routine have no card, and go to the activity log alone. */
export function recorderOf(
  source: 'job' | 'routine',
  turn: string,
  activity: ActivityLog,
  redact: Redact,
): Recorder {
  const record = (event: TurnEvent): void => {
    attempt(() => {
      activity.record(redactDeep(event, redact), { source, caller: 'model' });
    });
  };
  return (event) => {
    if (event.type === 'bug') BUGS.publish(event.error);
    if (event.type === 'tool_started' || event.type === 'tool_finished')
      record(eventOfCall(turn, event));
  };
}
