import { join } from 'node:path';
import { expect, test } from 'vitest';
import { move, write } from '../test/support/calls.ts';
import { call, startClaude } from '../test/support/claude-server.ts';
import { makeHome } from '../test/support/home.ts';

const DIES = { NODE_OPTIONS: `--import ${join(import.meta.dirname, 'support/die-at-record.ts')}` };

test.each([
  [
    'a reminder',
    call('set_reminder', { text: 'Bins', when: 'in 2 days' }),
    'Cancelled the reminder.\n',
  ],
  ['a move', move('~/a.md', '~/b.md'), 'Put ~/a.md back.\n'],
])(
  'when Jarvis is killed just after %s, undo reverses that and not the turn before',
  async (_, change, said) => {
    const claude = await startClaude({ calls: [write('~/earlier.md')] }, 'Done.', {
      calls: [change],
    });
    const home = makeHome({ 'a.md': '' }, claude.env);
    await home.ask('write it');

    expect((await home.spawn(['ask', 'go'], { env: DIES }).done).code).toBeNull();

    expect((await home.jarvis('undo')).stdout).toBe(said);
    expect(home.list('.').filter((name) => name.endsWith('.md'))).toEqual(['a.md', 'earlier.md']);
  },
);
