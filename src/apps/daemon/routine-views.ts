import { speakable } from '../../assistant/reply/speakable.ts';
import { titleOfRoutine } from '../../protocol/routine-names.ts';
import type { RoutineParts } from '../../services/routines/routines.ts';
import type { Assistant } from './assistant.ts';
import type { Foundation } from './foundation.ts';

const MAX_SHOWN = 2000;
const TITLES = {
  done: '',
  running: '',
  failed: ' failed',
  budget: ' reached its limit',
  cancelled: ' was stopped',
};

/** A routine's result reaches the user as a notification and a card. */
export function routineViews({
  events,
  desktop,
  settings,
  assistant,
}: Pick<Foundation, 'events' | 'desktop' | 'settings'> & { assistant: Assistant }): Pick<
  RoutineParts,
  'onFinished' | 'onProblem'
> {
  return {
    async onFinished({ name, outcome, reply }) {
      const locked = await desktop.lock.isLocked();
      const [title, text] = locked
        ? ['A routine has run', '']
        : [`${titleOfRoutine(name)}${TITLES[outcome]}`, reply.slice(0, MAX_SHOWN)];
      events.emit({ type: 'routine', title, text });
      if (text && settings.current.speak_routines)
        void assistant
          .drained()
          .then(assistant.say.bind(assistant, text))
          .catch(() => undefined);
      const body = outcome === 'done' ? withoutMarkdown(text) : text;
      await desktop.notifications.post({ title, body });
    },
    onProblem(text) {
      events.emit({ type: 'notice', level: 'problem', text });
    },
  };
}

/** A notification would show the marks as they are. */
function withoutMarkdown(text: string): string {
  const lines = text.split('\n').map((line) => speakable(line.replace(/^\s*(#+|[-*>]) /, '')));
  return lines.filter(Boolean).join('\n');
}
