import { expect, test } from 'vitest';
import { EventReplay } from '../../src/apps/shell/event-replay.ts';
import { tokensOf } from '../../src/apps/ui/common/markdown-tokens.ts';
import { afterEvent, startedTurn } from '../../src/apps/ui/main/conversations/live-turn.ts';
import { shownTurns } from '../../src/apps/ui/main/conversations/shown-turns.ts';
import { QUIET_PRESSES } from '../../src/protocol/hud.ts';
import { openableLink } from '../../src/protocol/links.ts';

const STARTED = { type: 'turn_started', turn: 'a', source: 'text', route: 'model' };
const after = (...events) =>
  events.reduce(
    (turn, event) => afterEvent(turn, { turn: 'a', ...event }),
    startedTurn(STARTED, 0),
  );

test('a running turn keeps its words and calls in order, even when a model uses one id twice', () => {
  const turn = after(
    { type: 'reply_delta', text: 'I will ' },
    { type: 'reply_delta', text: 'look.' },
    { type: 'tool_started', call: '1', summary: 'Read a.txt' },
    { type: 'tool_finished', call: '1', status: 'error' },
    { type: 'reply_delta', text: '\n\n' },
    { type: 'tool_started', call: '1', summary: 'Read b.txt' },
    { type: 'tool_finished', call: '1', status: 'ok' },
    { type: 'tool_started', call: '2', summary: 'Run make' },
    { type: 'turn_finished', outcome: 'cancelled', undoable: false },
  );
  expect([turn.state, ...turn.parts.map((part) => part.text ?? part.status)]).toEqual([
    'stopped',
    'I will look.',
    'error',
    'ok',
    'stopped',
  ]);
});

test('a press on a card shows on that card alone, unless it goes wrong', () => {
  const turn = (id, request, card, status = 'ok') => ({
    id,
    request,
    isInstant: true,
    parts: [{ kind: 'call', status, card }],
  });
  const timers = (id, leftMs) => ({ kind: 'timers', entries: [{ id, leftMs }] });
  const stored = [
    turn('a', 'Time my eggs', timers('eggs', 1)),
    turn('b', 'Time my tea', timers('tea', 2)),
    turn('c', QUIET_PRESSES.addMinute, timers('tea', 3)),
  ];
  const live = [
    turn('d', QUIET_PRESSES.addMinute, timers('tea', 4)),
    turn('e', QUIET_PRESSES.tick, undefined, 'error'),
  ];

  expect(shownTurns(stored, live).map(({ id, parts }) => [id, parts[0].card])).toEqual([
    ['a', timers('eggs', 1)],
    ['b', timers('tea', 4)],
    ['e', undefined],
  ]);
});

test('a window that opens late is told the present state and the running turns, and nothing that has ended', () => {
  const replay = new EventReplay();
  const running = [STARTED, { type: 'reply_delta', turn: 'a', text: 'Hello' }];
  for (const event of [
    { type: 'name', name: 'Jarvis' },
    { ...STARTED, turn: 'b' },
    ...running,
    { type: 'turn_finished', turn: 'b' },
    { type: 'notice', level: 'info', text: 'Old news.' },
    { type: 'name', name: 'Friday' },
  ])
    replay.add(event);
  expect(replay.events).toEqual([{ type: 'name', name: 'Friday' }, ...running]);
});

test.each([
  ['quotes', `${'>'.repeat(3000)} deep`],
  ['quotes with spaces', `${'> '.repeat(3000)}deep`],
  ['lists on one line', `${'- '.repeat(3000)}deep`],
  ['indented lists', Array.from({ length: 60 }, (_, at) => `${'  '.repeat(at)}- item`).join('\n')],
  ['emphasis', `${'*a **a '.repeat(3000)}b${' a** a*'.repeat(3000)}`],
  ['brackets', `${'['.repeat(9000)}a`],
])('absurdly nested %s are shown as plain text', (_, text) => {
  expect(tokensOf(text)).toBeUndefined();
});

test.each([
  ['table', `| a | b |\n|---|---|\n${'| **x** | _y_ |\n'.repeat(600)}`],
  ['list', '* **Name**: value\n'.repeat(600)],
  ['code', `\`\`\`\n${'snake_case[*]\n'.repeat(1000)}`],
])('a long %s is still formatted', (type, text) => {
  expect(tokensOf(text)[0].type).toBe(type);
});

test('only web and mail addresses can be opened', () => {
  const opened = ['https://example.org/a', 'HTTP://EXAMPLE.org', 'mailto:sam@example.org'];
  const refused = [
    'file:///bin/sh',
    'javascript:1',
    ' java\nscript:1',
    'data:text/html,a',
    'ssh://host',
    '/etc/passwd',
    '--help',
    '',
  ];
  expect([...opened, ...refused].flatMap((address) => openableLink(address) ?? [])).toEqual([
    'https://example.org/a',
    'http://example.org/',
    'mailto:sam@example.org',
  ]);
});
