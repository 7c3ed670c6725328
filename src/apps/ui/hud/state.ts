import type { State } from '../../../protocol/events.ts';
import type { OpenHud } from '../../../protocol/hud.ts';

const ACTIVITIES: Record<Exclude<State, 'idle'>, string> = {
  listening: 'Listening',
  thinking: 'Thinking',
  speaking: 'Speaking',
  confirming: 'Waiting for your answer',
  acting: 'Working',
};

/** Says what the assistant is doing, or gives its name when it is idle. */
export function describeState({ state, level, dictation, name }: OpenHud): string {
  if (state === 'idle') return name;
  if (state !== 'listening') return ACTIVITIES[state];
  // "Listening" is the cue to speak, so it waits until sound really arrives.
  if (level === undefined) return 'Opening the microphone';
  return dictation ? 'Dictating' : ACTIVITIES.listening;
}
