// Tells the user of a full disk and of a damaged database, and does what helps.
import { setImmediate as nextTick } from 'node:timers/promises';
import { attempt, BUGS, DATABASE_DAMAGED, DISK_FULL } from '../../lib/errors.ts';
import { LOST_CHOICE } from '../../store/facts.ts';
import type { Wired } from './wire.ts';

/** Releases the reserve when a turn fails for lack of space, and refills it once there is room. */
export function watchSpace({ reserve, events }: Wired): void {
  reserve.refill();
  events.subscribe((event) => {
    if (event.type === 'turn_finished' && event.outcome === 'done') reserve.refill();
    if (event.type !== 'problem') return;
    if ((reserve.diskIsFull || event.message.includes(DISK_FULL)) && reserve.release())
      events.emit({
        type: 'notice',
        level: 'info',
        text: 'I have freed the few megabytes that I keep in reserve, so you can ask me to delete files.',
      });
  });
}

/** Makes the next start check the database if it shows damage during this run. */
export function watchDatabase({ database, events, assistant }: Wired): Disposable {
  database.sound = true;
  let isTold = false;
  events.subscribe((event) => {
    isTold ||= event.type === 'problem' && event.message.includes(DATABASE_DAMAGED);
  });
  // A turn that fails because of the damage reports it itself.
  database.onDamage = () =>
    void nextTick()
      .then(() => assistant.drained())
      .then(() => {
        if (!isTold) events.emit({ type: 'notice', level: 'problem', text: DATABASE_DAMAGED });
      });
  // A garbled value passes through SQLite, and then looks like a programming error.
  const doubt = (): void => {
    database.sound = false;
  };
  BUGS.subscribe(doubt);
  return {
    [Symbol.dispose]: () => {
      BUGS.unsubscribe(doubt);
    },
  };
}

export function tellOfSalvage({ facts, events, desktop, log }: Wired): void {
  const report = facts.get('salvaged');
  if (report === undefined) return;
  const text =
    facts.get('model') === LOST_CHOICE
      ? `${report} Your choice of model may be lost, so nothing goes to the cloud until you choose one again.`
      : report;
  log.warn(text);
  events.keep({ type: 'notice', level: 'problem', text });
  void desktop.notifications.post({
    title: desktop.notifications.sender,
    body: text,
    urgent: true,
  });
  attempt(() => {
    facts.clear('salvaged');
  });
}
