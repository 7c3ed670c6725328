import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ROOT } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { startWindowApi } from '../support/window-api.ts';

const FIXTURES = join(ROOT, 'test/fixtures');

/** Or the conversation would by now be closed for its silence, and the reminder overdue. */
function setClockToLastMessage(file) {
  const db = new Database(file, { readonly: true });
  vi.setSystemTime(db.prepare('SELECT max(at) FROM messages').pluck().get());
  onTestFinished(() => vi.useRealTimers());
  db.close();
}

test.each(readdirSync(FIXTURES))('what was stored as %s opens whole', async (version) => {
  const jarvis = await startWindowApi();
  const { places } = jarvis.home;
  await jarvis.restart(() => {
    cpSync(join(FIXTURES, version, 'data'), places.data, { recursive: true });
    cpSync(join(FIXTURES, version, 'config'), places.config, { recursive: true });
    setClockToLastMessage(places.database);
  });
  const { database, settings, approvals, activity, routines, usage, undo, workspace } =
    jarvis.parts();

  expect(database.setAside).toBeUndefined();
  expect(await settings.load()).toMatchObject({
    weather: { place: 'Oban' },
    limits: { steps: 12 },
  });
  expect(await workspace.ritualIsOpen()).toBe(false);
  expect(approvals.inForce()).toMatchObject([{ kind: 'command' }]);
  expect(activity.latest(100).map(({ tool }) => tool)).toEqual([
    'remember',
    'set_reminder',
    'start_timer',
    'pause_timer',
    'run_command',
    'write_file',
    'write_file',
  ]);
  expect((await routines.list()).routines).toMatchObject([{ name: 'digest', cron: '0 7 * * 1-5' }]);
  expect(routines.latest(9)).toMatchObject([{ outcome: 'done', reply: 'Nothing is due.' }]);
  expect(new Set(usage.byDay(0).map(({ routine }) => routine))).toEqual(new Set([null, 'digest']));
  expect(await jarvis.parts().query({ type: 'jobs' })).toMatchObject(
    version === 'version-3' ? [] : [{ id: '1', state: 'done', text: 'The ferry leaves at nine.' }],
  );
  expect(undo.plan().summary).toContain('list.md');

  const thread = await jarvis.windowApi('thread', {
    id: await jarvis.windowApi('findConversation'),
  });
  const calls = thread.turns.flatMap(({ parts }) => parts).filter(({ kind }) => kind === 'call');
  expect(calls.map(({ status }) => status)).toEqual(Array(7).fill('ok'));
  expect([thread.title === 'The boat', calls.some(({ card }) => card)]).toEqual(
    Array(2).fill(version >= 'version-6'),
  );

  // The scripted API checks the stored history against its signatures.
  expect((await jarvis.ask('Where were we?', 'At the list.')).reply).toBe('At the list.');
  expect(JSON.stringify(jarvis.claude.requests[0].messages[0])).toContain('Petrel');
  expect(await jarvis.direct('timer_status')).toContain('dough timer is paused');
  expect(await jarvis.direct('list_reminders')).toContain('water the ferns');
  await jarvis.direct('memory_search', { query: 'name of the boat' });
  expect(JSON.stringify(jarvis.cards().at(-1).entries)).toContain('MEMORY.md');
});

test('a screenshot that version 3 stored is still sent to the model', async () => {
  const jarvis = await startJarvis();
  const { places } = jarvis.home;
  await jarvis.restart(() => {
    cpSync(join(FIXTURES, 'version-3/data'), places.data, { recursive: true });
    const db = new Database(places.database);
    db.exec(`UPDATE messages SET body = json_set(body, '$.image', json('{"png":"AAAA","width":4,"height":3}'))
      WHERE body ->> 'role' = 'tool'`);
    db.close();
  });
  const { conversations, facts } = jarvis.parts();
  const id = facts.get('conversation');
  const lastResult = () => conversations.load(id).messages.findLast(({ role }) => role === 'tool');

  expect(lastResult().images).toEqual([{ type: 'image/png', data: 'AAAA', width: 4, height: 3 }]);
  conversations.dropImages(id);
  expect(lastResult().images).toBeUndefined();
});
