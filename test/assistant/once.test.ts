import { expect, test } from 'vitest';
import { call } from '../support/claude-server.ts';
import { WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const once = (text) => ({ text, once: true });

test('a turn that stands apart gets no history or memories, and leaves none', async () => {
  const { ask, claude, direct } = await startJarvis({
    files: {
      [`${WORKSPACE}/MEMORY.md`]: '- The boat is called Petrel.\n',
      [`${WORKSPACE}/memory/2026-01-01.md`]: '- The boat is moored at Oban.\n',
    },
  });
  await ask('My boat leaks', 'Bail it out.');
  expect(JSON.stringify(claude.requests[0])).toMatch(/Petrel.*Oban/);

  await ask(once('Describe a boat for a zebra'), 'It floats.');
  await ask(once('what time is it'));
  expect((await ask(once('new conversation'))).reply).toContain('--new');
  expect(JSON.stringify(claude.requests[1])).not.toMatch(/Petrel|Oban|leaks/);

  await ask('And now?', 'Row.');
  await ask('And then?', 'Rest.');
  const history = JSON.stringify(claude.requests.at(-1).messages);
  expect(history).toContain('leaks');
  expect(history).not.toMatch(/zebra|what time/);
  expect(await direct('memory_search', { query: 'zebra' })).not.toContain('floats');
});

test('it leaves an open question to the user, and still passes the gate', async () => {
  const { ask, dialogs } = await startJarvis({
    files: { 'a.txt': '' },
    answer: () => false,
  });
  for (const name of ['tea', 'egg']) await ask(`set a timer for ten minutes called ${name}`);
  expect((await ask('cancel the timer')).reply).toMatch(/which/i);

  const apart = await ask(
    once('the egg one'),
    { calls: [call('delete_file', { path: '~/a.txt' })] },
    'No.',
  );

  expect([apart.route, apart.tools[0].status, dialogs.length]).toEqual(['model', 'denied', 1]);
  expect((await ask('the tea one')).tools).toMatchObject([{ name: 'cancel_timer', status: 'ok' }]);
});
