import type { State } from '../protocol/events.ts';

type Activity = Exclude<State, 'idle'>;

/** Several activities can go on at once, so the state shows the one that matters most to the user. */
const PRECEDENCE: Activity[] = ['listening', 'confirming', 'speaking', 'acting', 'thinking'];

export class Status {
  readonly #active = new Set<{ activity: Activity }>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get state(): State {
    const active = [...this.#active].map(({ activity }) => activity);
    return PRECEDENCE.find((activity) => active.includes(activity)) ?? 'idle';
  }

  /** Gives the function that ends the activity. */
  enter(activity: Activity): () => void {
    const entry = { activity };
    this.#change(() => this.#active.add(entry));
    return () => {
      this.#change(() => this.#active.delete(entry));
    };
  }

  async during<T>(activity: Activity, work: () => Promise<T>): Promise<T> {
    const leave = this.enter(activity);
    try {
      return await work();
    } finally {
      leave();
    }
  }

  #change(apply: () => void): void {
    const before = this.state;
    apply();
    if (this.state !== before) this.#onChange();
  }
}
