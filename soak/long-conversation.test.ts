import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { FULL_CONTEXT } from '../src/master/servers/server.ts';
import { CONFIG } from '../test/support/home.ts';
import { startJarvis } from '../test/support/jarvis.ts';

test(
  'a conversation of 1,000 turns stays inside its context, with flat memory use and flat work a turn',
  { timeout: 400_000 },
  async () => {
    // This is the smallest context that is given every tool.
    const context = FULL_CONTEXT;
    const { ask, claude, events, home } = await startJarvis({
      files: { [CONFIG]: `models: {claude: {provider: claude, context: ${context}}}` },
    });
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    const answer = (body) =>
      body.tools.length > 0
        ? 'Here is an answer of an ordinary length, with a detail or two in it.'
        : 'SUMMARY: Small talk.';
    claude.add(...Array(2000).fill(answer));
    const quarters = [];
    for (let quarter = 0; quarter < 4; quarter++) {
      const sizes = [];
      for (let turn = 0; turn < 250; turn++) {
        expect((await ask(`What about topic ${quarter}-${turn}?`)).outcome).toBe('done');
        sizes.push(
          ...claude.requests
            .splice(0)
            .map(
              ({ system, tools, messages }) =>
                JSON.stringify([system, tools]).length +
                messages
                  .flatMap((m) => m.content)
                  .reduce((sum, block) => sum + (block.text?.length ?? 0), 0),
            ),
        );
        events.length = 0;
      }
      collect();
      quarters.push({
        largest: Math.max(...sizes),
        sent: sizes.reduce((a, b) => a + b),
        heap: process.memoryUsage().heapUsed,
      });
    }

    const [, second, , last] = quarters;
    // Time is for the benchmark. What it follows, the bytes built and sent for a turn, can be checked exactly.
    expect(Math.max(...quarters.map(({ largest }) => largest)) / 3.3).toBeLessThan(context);
    expect(last.sent / second.sent).toBeLessThan(1.1);
    expect(last.heap - second.heap).toBeLessThan(4_000_000);
    expect(
      new Database(home.places.database)
        .prepare('SELECT count(DISTINCT turn) FROM usage')
        .pluck()
        .get(),
    ).toBe(1000);
  },
);
