import { BellRing } from 'lucide';
import type { JSX } from 'preact';
import type { OpenHud } from '../../../protocol/hud.ts';
import { press } from '../common/cards/press.ts';
import { Icon } from '../common/Icon.tsx';
import { send } from './send.ts';

/** Shows the timers, alarms and reminders that are ringing, with the newest first. */
export function Rings({ view: { rings, entries, typing } }: { view: OpenHud }): JSX.Element | null {
  if (rings.length === 0) return null;
  const dismiss = (id: string): void => {
    send({ type: 'dismiss_ring', id });
    if (rings.length === 1 && entries.length === 0 && !typing) send({ type: 'close' });
  };
  return (
    <section class="rings" aria-label="Ringing now">
      {rings.toReversed().map(({ id, text }) => (
        <div key={id} class="ring" role="alert">
          <Icon of={BellRing} />
          <p class="grow">{text}</p>
          <button onClick={send.bind(null, press('Snooze', 'snoozes', { id }))}>Snooze</button>
          <button class="primary" onClick={dismiss.bind(null, id)}>
            Dismiss
          </button>
        </div>
      ))}
    </section>
  );
}
