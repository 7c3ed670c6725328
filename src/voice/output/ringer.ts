import { setTimeout as sleep } from 'node:timers/promises';
import { chime } from '../../lib/audio/tones.ts';
import type { Desktop } from '../../platform/desktop.ts';
import type { Notification } from '../../platform/notifications/notifications.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import { explain } from '../../lib/errors.ts';
import type { Now } from '../../services/time/clock.ts';
import type { Ring, Timers } from '../../services/time/timers.ts';
import { nameOf, sayMoment } from '../../services/time/wording.ts';
import { wantsQuiet } from './quiet.ts';
import type { Speaker } from './speaker.ts';

/** With the pauses, twelve rounds take about a minute. */
const ROUNDS = { timer: 12, alarm: 12, reminder: 1 };
const PAUSE_MS = 3500;
const SPEAK_EVERY = 4;

export interface RingerParts {
  timers: Timers;
  desktop: Desktop;
  speaker: Pick<Speaker, 'announce'> | undefined;
  emit: (event: AssistantEvent) => void;
  snooze: (id: string) => void;
}

/** Tells the user that a timer, an alarm or a reminder is due. */
export class Ringer {
  readonly #parts: RingerParts;
  readonly #closed = new AbortController();
  /** Maps the id of each thing that rang to its notification, which may still be showing. */
  readonly #notifications = new Map<string, Promise<number | undefined>>();
  #sounding = new AbortController();
  #queue = Promise.resolve();
  #waiting = 0;

  constructor(parts: RingerParts) {
    this.#parts = parts;
  }

  start(): void {
    const { timers } = this.#parts;
    timers.dismiss = this.#dismiss;
    timers.start({
      ring: (ring) => void this.#announce(ring).catch(this.#complain),
      fault: this.#complain,
    });
  }

  readonly silence = (): void => {
    this.#sounding.abort();
    this.#sounding = new AbortController();
  };

  close(): void {
    this.#closed.abort();
    this.silence();
  }

  /** The user has dealt with it, so its notification goes too. */
  readonly #dismiss = (id: string): void => {
    const { notifications } = this.#parts.desktop;
    this.silence();
    this.#notifications
      .get(id)
      ?.then((shown) => (shown === undefined ? undefined : notifications.close(shown)))
      .catch(() => undefined);
    this.#notifications.delete(id);
  };

  readonly #complain = (error: unknown): void => {
    if (!this.#closed.signal.aborted)
      this.#parts.emit({ type: 'notice', level: 'problem', text: explain(error) });
  };

  async #announce(ring: Ring): Promise<void> {
    const { desktop, timers, emit, snooze } = this.#parts;
    const [locked, quiet] = await Promise.all([desktop.lock.isLocked(), this.#keepsQuiet(ring)]);
    const { id, kind } = ring.entry;
    const text = wordsFor(ring, locked, timers.now());
    const notification = {
      title: kind.replace(/^./, (letter) => letter.toUpperCase()),
      urgent: true,
      actions: { Snooze: snooze.bind(null, id), Dismiss: this.silence },
      onDismissed: this.silence,
    };
    if (!quiet) this.#sound(text, ROUNDS[kind]);
    const showing = desktop.notifications
      .show({ ...notification, body: text })
      .catch(() => undefined);
    for (const old of this.#notifications.keys())
      if (!timers.rung(old)) this.#notifications.delete(old);
    this.#notifications.set(id, showing);
    const shown = await showing;
    if (!quiet || shown === undefined) emit({ type: 'ring', id, text });
    if (!locked) {
      if (shown === undefined) await this.#showWhenPossible(id, { ...notification, body: text });
      return;
    }

    await desktop.lock.until(false, this.#closed.signal);
    if (this.#notifications.get(id) !== showing) return;
    const whole = wordsFor(ring, false, timers.now());
    if (shown === undefined) emit({ type: 'ring', id, text: whole });
    else await desktop.notifications.show({ ...notification, body: whole, replaces: shown });
  }

  /** What fell due while the computer was off rings at login, perhaps before there is a notification service. */
  async #showWhenPossible(id: string, notification: Notification): Promise<void> {
    const { notifications } = this.#parts.desktop;
    const failed = this.#notifications.get(id);
    if (!(await notifications.startsLate()) || this.#notifications.get(id) !== failed) return;
    this.#notifications.set(
      id,
      notifications.show(notification).catch(() => undefined),
    );
  }

  /** As on a phone, an alarm or a timer always sounds. A reminder isn't read out into a call. */
  async #keepsQuiet({ entry }: Ring): Promise<boolean> {
    return entry.kind === 'reminder' && (await wantsQuiet(this.#parts.desktop));
  }

  #sound(text: string, rounds: number): void {
    const { speaker } = this.#parts;
    if (!speaker) return;
    const { signal } = this.#sounding;
    const bell = chime([880, 1109, 1319], 0.16, 0.9, 0.25);
    const ringing = async (): Promise<void> => {
      this.#waiting--;
      // It gives way to the next that is due, once it has been heard.
      for (let round = 0; round < rounds && (round === 0 || this.#waiting === 0); round++) {
        if (round > 0) await sleep(PAUSE_MS, undefined, { signal });
        signal.throwIfAborted();
        await speaker.announce(round % SPEAK_EVERY === 0 ? text : '', signal, { sound: bell });
      }
    };
    this.#waiting++;
    this.#queue = this.#queue.then(ringing).catch((error: unknown) => {
      if (!signal.aborted) this.#complain(error);
    });
  }
}

function wordsFor({ entry, lateSince }: Ring, locked: boolean, now: Now): string {
  const { kind, label } = entry;
  const name = locked ? kind : nameOf(entry);
  const what =
    kind === 'timer'
      ? `Your ${name} is done.`
      : kind === 'alarm'
        ? `This is your ${name}.`
        : locked
          ? 'You have a reminder.'
          : `Reminder: ${label.replace(/\.$/, '')}.`;
  return lateSince === undefined
    ? what
    : `${what} Sorry, this is late. It was due ${sayMoment(lateSince, now)}.`;
}
