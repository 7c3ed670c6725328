import { expect, test } from 'vitest';
import { EventChanges } from '../../src/services/calendar/event-changes.ts';
import { EventStore } from '../../src/services/calendar/event-store.ts';
import { calendarThread } from '../../src/services/calendar/thread.ts';
import { makeHome, ROOT } from '../support/home.ts';

test("after a crash, an event that was changed meanwhile isn't taken for Jarvis's own work", async () => {
  const home = makeHome();
  const onThread = calendarThread(ROOT);
  let readAfterCrash;
  // This stands for an undo journal that dies between the write and its record.
  const track =
    (_, state) =>
    async ({ key, to }) => {
      await state.write(key, to);
      readAfterCrash = () => state.read(key, true);
    };
  const events = new EventChanges(new EventStore({ onThread }), onThread, track);
  await events.add(
    { kind: 'file', name: 'a', path: home.path('a.ics') },
    { title: 'Lunch', start: 0, end: 1000, allDay: false },
    { turn: 't', signal: new AbortController().signal, now: { ms: 0, zone: 'UTC' }, undone: '' },
  );
  expect(await readAfterCrash()).toBe(home.read('a.ics'));
  home.write('a.ics', home.read('a.ics').replace('Lunch', 'Dinner'));
  expect(await readAfterCrash()).toBe('changed elsewhere');
});
