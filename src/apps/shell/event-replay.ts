import type { AssistantEvent, TurnEvent } from '../../protocol/events.ts';

/** Each of these events replaces the one before it. */
const STATES: AssistantEvent['type'][] = [
  'status',
  'name',
  'suggestions',
  'backlog',
  'attachments',
];

/** Keeps the events that a window needs when it opens late: the present state, and the turns that are running. */
export class EventReplay {
  readonly #states = new Map<string, AssistantEvent>();
  readonly #turns = new Map<string, TurnEvent[]>();

  get events(): AssistantEvent[] {
    return [...this.#states.values(), ...[...this.#turns.values()].flat()];
  }

  add(event: AssistantEvent): void {
    if (STATES.includes(event.type)) this.#states.set(event.type, event);
    else if (event.type === 'turn_started') this.#turns.set(event.turn, [event]);
    else if (event.type === 'turn_finished') this.#turns.delete(event.turn);
    else if ('turn' in event && event.type !== 'tool_progress')
      this.#turns.get(event.turn)?.push(event);
  }

  /** The turns died with the daemon, and will send no last event. */
  dropTurns(): void {
    this.#turns.clear();
  }
}
