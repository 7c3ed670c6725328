import type { AssistantEvent } from '../../protocol/events.ts';
import type { RoutineParts } from '../../services/routines/routines.ts';
import { attempt, BUGS } from '../../lib/errors.ts';
import { redactDeep } from '../../lib/secrets/keys.ts';
import type { Assistant } from './assistant.ts';
import { eventOfCall } from '../../assistant/call-events.ts';
import type { Foundation } from './foundation.ts';

const MAX_SHOWN = 2000;
const TITLES = {
  done: '',
  running: '',
  failed: ' failed',
  budget: ' reached its limit',
  cancelled: ' was stopped',
};

/** How runs reach the user: their calls go to the activity log alone, and their results to a notification and a card. */
export function routineViews(
  { activity, events, desktop, settings, redact }: Foundation,
  assistant: Assistant,
): Pick<RoutineParts, 'observe' | 'onFinished' | 'onProblem'> {
  const record = (event: AssistantEvent): void => {
    attempt(() => {
      activity.follow(redactDeep(event, redact));
    });
  };
  return {
    observe({ id: turn }) {
      record({ type: 'turn_started', turn, source: 'routine', route: 'model' });
      return {
        emit(event) {
          if (event.type === 'bug') BUGS.publish(event.error);
          if (event.type === 'tool_started' || event.type === 'tool_finished')
            record(eventOfCall(turn, event));
        },
        [Symbol.dispose]: record.bind(null, {
          type: 'turn_finished',
          turn,
          outcome: 'done',
          reply: '',
          undoable: false,
        }),
      };
    },
    async onFinished({ name, outcome, reply }) {
      const locked = await desktop.lock.isLocked();
      const [title, text] = locked
        ? ['A routine has run', '']
        : [`Routine ${name}${TITLES[outcome]}`, reply.slice(0, MAX_SHOWN)];
      events.emit({ type: 'routine', title, text });
      if (text && settings.current.speak_routines)
        void assistant
          .drained()
          .then(assistant.say.bind(assistant, text))
          .catch(() => undefined);
      await desktop.notifications.show({ title, body: text }).catch(() => undefined);
    },
    onProblem(text) {
      events.emit({ type: 'notice', level: 'problem', text });
    },
  };
}
