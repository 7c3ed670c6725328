import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EMPTY, update } from '../../src/apps/shell/hud-view.ts';
import { call } from '../support/claude-server.ts';
import { startWindowApi } from '../support/window-api.ts';

const write = (path, content = 'x') => call('write_file', { path, content });
const offersIn = async (windowApi) => (await windowApi('activity')).entries.map(({ undo }) => undo);

test('Undo reverses the entry that it is on, and once that is done it reaches no other', async () => {
  const { calls, windowApi, home } = await startWindowApi();
  await calls(write('~/a.txt'));
  await calls(write('~/b.txt'));
  const { turn } = (await windowApi('activity')).entries[1];

  expect(await windowApi('undo', { turn })).toBe('Moved the new ~/a.txt to the trash.');
  expect(await offersIn(windowApi)).toEqual([undefined, 'offered', undefined]);
  for (const spent of [turn, 'no such turn'])
    expect(await windowApi('undo', { turn: spent })).toBe('There is nothing to undo.');
  expect([home.has('a.txt'), home.has('b.txt')]).toEqual([false, true]);
});

test('Undo isn’t offered after a command, a read, an emptied trash or a later change', async () => {
  const { calls, direct, windowApi, home, events, parts } = await startWindowApi({
    files: { 'old.txt': 'x' },
  });
  await calls(call('run_command', { command: 'true' }));
  await calls(call('read_file', { path: '~/old.txt' }));
  expect(events.filter(({ undoable }) => undoable)).toEqual([]);
  await calls(call('delete_file', { path: '~/old.txt' }));
  await calls(write('~/a.txt'));
  await direct('start_timer', { duration: '1 hour' });
  expect(await offersIn(windowApi)).toEqual([
    'offered',
    'offered',
    'offered',
    undefined,
    undefined,
  ]);

  rmSync(home.places.trash, { recursive: true });
  home.write('a.txt', 'mine');
  await direct('cancel_timer');
  expect(await offersIn(windowApi)).toEqual(['offered', ...Array(5).fill(undefined)]);
  expect(parts().undo.canReverse((await windowApi('activity')).entries[3].turn)).toBe(false);
});

test('an undo that fails is an error, with the reason', async () => {
  const { calls, windowApi, home } = await startWindowApi();
  await calls(write('~/a.txt'));
  const [{ turn }] = (await windowApi('activity')).entries;
  home.write('a.txt', 'mine');
  await expect(windowApi('undo', { turn })).rejects.toThrow('~/a.txt has changed since.');
});

test('older entries come on request, each whole, and a call that never ended counts as stopped', async () => {
  const { windowApi, parts } = await startWindowApi();
  for (let at = 0; at < 210; at++)
    parts().activity.record(
      {
        type: 'tool_started',
        turn: `t${Math.floor(at / 3)}`,
        call: `${at}`,
        name: 'a',
        summary: `Read ${at}`,
        decision: 'allowed',
      },
      { source: 'voice', caller: 'model' },
    );
  const first = await windowApi('activity');
  expect(first.entries).toHaveLength(34);
  expect(first.entries.at(-1).calls.map(({ summary, status }) => `${summary} ${status}`)).toEqual([
    'Read 108 stopped',
    'Read 109 stopped',
    'Read 110 stopped',
  ]);
  const second = await windowApi('activity', { from: first.older });
  const last = await windowApi('activity', { from: second.older });
  expect([second.entries.length, last.entries.length, last.older]).toEqual([67, 70, undefined]);
});

test('the HUD drops the Undo button of a turn that was undone from elsewhere, and no other', async () => {
  const { calls, windowApi, events } = await startWindowApi();
  await calls(write('~/a.txt'));
  await calls(write('~/b.txt'));
  await windowApi('undo', { turn: (await windowApi('activity')).entries[1].turn });
  const { entries } = events.reduce((view, event) => update(view, event, 0), EMPTY);
  expect(entries.map(({ undoable }) => undoable)).toEqual([false, true, false]);
});
