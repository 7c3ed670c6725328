import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { assemble } from '../../daemon/assemble.ts';
import { BusPresence } from '../../daemon/bus-presence.ts';
import { BUS_NAME } from '../../../protocol/dbus.ts';
import { interruption } from '../interrupt.ts';
import { showNews, tell } from '../output.ts';
import { waitForDataFolder } from '../wait-for-data-folder.ts';

/** A running turn may go on for this long once the tray app wants to take over. */
const HAND_OVER_MS = 10_000;

export async function daemon(): Promise<void> {
  await using running = new AsyncDisposableStack();
  const signal = interruption();
  const interrupted = once(signal, 'abort');
  const opened = await waitForDataFolder(() => assemble({ role: 'daemon', env: process.env }), {
    signal,
  });
  const jarvis = running.adopt(opened, (open) => open.close());
  const { assistant } = jarvis;
  await jarvis.settings.load();
  assistant.events.subscribe((event) => {
    if (event.type === 'notice' || event.type === 'progress') showNews(event);
    if (event.type === 'ring') tell(event.text);
  });

  const wanted = Promise.withResolvers<undefined>();
  const quitting = Promise.withResolvers<undefined>();
  const bus = running.use(
    await BusPresence.join(jarvis, {
      quit: quitting.resolve.bind(null, undefined),
      handOver: wanted.resolve.bind(null, undefined),
    }),
  );
  // Whoever waits for a turn hears how it ended.
  running.defer(() => {
    jarvis.announceLeaving();
    assistant.stop();
    return assistant.drained();
  });
  assistant.ringWhenDue();
  jarvis.routines.start();
  assistant.tidyWhenIdle();
  tell(`Jarvis is on the session bus as ${BUS_NAME}.`);

  const handedOver = wanted.promise.then(async () => {
    jarvis.announceLeaving();
    await Promise.race([assistant.drained(), sleep(HAND_OVER_MS, undefined, { ref: false })]);
    tell('The tray app has taken over.');
  });
  await Promise.race([interrupted, quitting.promise, handedOver, bus.lost]);
}
