import { expect, test } from 'vitest';
import { startBus } from '../test/support/bus.ts';
import { startClaude } from '../test/support/claude-server.ts';
import { makeHome } from '../test/support/home.ts';
import { connect } from './support/client.ts';
import { FACT, live } from './support/history.ts';
import { LONG, median, report } from './support/size.ts';

const DAYS = LONG ? [365, 3650] : [10];
const ROUNDS = LONG ? 11 : 1;
/** How much slower the longer history may be. Only the long form compares times. */
const SLACK = 1.5;
const QUESTIONS = [
  'where is the spare key',
  'who mended the printer',
  'what did I buy in town',
  'did we pay the heating bill',
  'what happened at the weekend',
];

async function timed(times, work) {
  const began = performance.now();
  const result = await work();
  times.push(performance.now() - began);
  return result;
}

test('with years of history, Jarvis starts, finds the oldest fact and answers', async () => {
  const [claude, bus] = [await startClaude(), await startBus()];
  claude.always(() => 'Noted.');
  const lives = [];
  for (const days of DAYS) {
    const home = makeHome({}, { ...claude.env, ...bus.env });
    await live(home, days);
    lives.push({ home, times: { 'start-up': [], 'first search': [], search: [], turn: [] } });
  }
  const client = await connect(bus);

  // In turns, so that a busy minute of the machine falls on both.
  for (const { home, times } of Array(ROUNDS).fill(lives).flat()) {
    const daemon = home.spawn(['daemon']);
    await timed(times['start-up'], () =>
      expect.poll(() => daemon.stderr, { interval: 5 }).toContain('on the session bus'),
    );
    const found = await timed(times['first search'], () =>
      client.query({ type: 'memory', query: 'where do we keep the extra key' }),
    );
    expect(found.map(({ text }) => text)).toContain(FACT);
    for (const query of QUESTIONS)
      expect(await timed(times.search, () => client.query({ type: 'memory', query }))).not.toEqual(
        [],
      );
    for (const text of QUESTIONS)
      expect((await timed(times.turn, () => client.ask(text))).reply).toBe('Noted.');
    await daemon.stop();
  }

  if (!LONG) return;
  for (const measure of Object.keys(lives[0].times)) {
    const [one, ten] = lives.map(({ times }) => median(times[measure]));
    report(`${measure}: ${one.toFixed(0)} ms with a year, ${ten.toFixed(0)} ms with ten`);
    expect.soft(ten, measure).toBeLessThan(SLACK * one);
  }
});
