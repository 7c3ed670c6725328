import { describe, expect, test } from 'vitest';
import { audibleIn, Levels } from '../../src/platform/sound/levels.ts';
import { routesOf } from '../../src/platform/sound/routes.ts';
import { SoundWatch } from '../../src/platform/sound/watch.ts';

const OWN = 77;

const block = (title, fields, properties = {}) =>
  [
    title,
    ...Object.entries(fields).map(([name, value]) => `\t${name}: ${value}`),
    '\tProperties:',
    ...Object.entries(properties).map(([name, value]) => `\t\t${name} = "${value}"`),
    '\n',
  ].join('\n');

/** The two servers differ in how they mark the ends of a filter, and a program's stream. */
describe.each([
  ['PulseAudio', (id) => [{ 'Owner Module': id }, {}], 0],
  ['PipeWire', (id) => [{ 'Owner Module': 'n/a' }, { 'node.link-group': `link-${id}` }], 'n/a'],
])('on %s', (_, ownedBy, programsModule) => {
  const part = (title, owner, fields) => {
    const [more, properties] = ownedBy(owner);
    return block(title, { ...more, ...fields }, properties);
  };
  const sink = (id, name, fields) =>
    part(`Sink #${id}`, 100 + id, { Name: name, 'Monitor Source': `${name}.monitor`, ...fields }) +
    part(`Source #${id}`, 100 + id, { Name: `${name}.monitor` });
  const loopback = (id, from, to) =>
    part(`Source Output #${id}`, id, { Client: 'n/a', Source: from }) +
    part(`Sink Input #${id}`, id, { Client: 'n/a', Sink: to });
  const program = (title, pid, fields) =>
    block(
      title,
      { 'Owner Module': programsModule, Client: pid, ...fields },
      { 'application.process.id': pid },
    );
  const DEVICES =
    sink(1, 'speaker') +
    sink(2, 'mic') +
    sink(3, 'effects') +
    sink(4, 'hdmi', { State: 'SUSPENDED', Flags: 'HARDWARE' }) +
    part('Source #5', 5, { Name: 'headset' }) +
    part('Source Output #5', 5, { Client: 'n/a', Source: 2 }) +
    part('Source #6', 6, { Name: 'phone' });
  const routes = (streams, source = 'headset') =>
    routesOf(DEVICES + streams, `Default Sink: speaker\nDefault Source: ${source}\n`, [OWN]);
  const roles = (...args) => routes(...args).streams.map(({ role }) => role);
  const playsTo = (sink, pid = 50) => program('Sink Input #20', pid, { Sink: sink });

  test("a program counts on any sink but the one that feeds the microphone, and Jarvis doesn't", () => {
    expect([1, 2, 3, 4].flatMap((sink) => roles(playsTo(sink)))).toEqual([
      'other',
      'microphone',
      'other',
      'other',
    ]);
    expect(roles(playsTo(1, OWN))).toEqual(['own']);
  });

  test('a sink is no microphone if another is in use, or if it is also listened to', () => {
    expect(roles(playsTo(2), 'phone')).toEqual(['other']);
    expect(roles(playsTo(1), 'speaker.monitor')).toEqual(['other']);
    expect(roles(playsTo(4), 'hdmi.monitor')).toEqual(['other']);
    expect(roles(playsTo(2) + loopback(30, 2, 1))).toEqual(['other', 'relay']);
  });

  test('sound that is passed on counts only where it starts', () => {
    const filter = part('Sink Input #31', 103, { Client: 'n/a', Sink: 1 });
    const effects = program('Source Output #32', 50, { Source: 3 }) + playsTo(1);
    expect(roles(loopback(30, 3, 1) + filter + effects)).toEqual(['relay', 'relay', 'relay']);
    expect(roles(loopback(30, 6, 1))).toEqual(['other']);
    expect(roles(program('Source Output #32', 50, { Source: 1 }) + playsTo(1))).toEqual(['other']);
  });

  test('a speaker that is heard by the microphone stays a speaker', () => {
    const { streams, outputs } = routes(loopback(30, 1, 2) + playsTo(1));
    expect(streams.map(({ role }) => role)).toEqual(['microphone', 'other']);
    expect(outputs.filter(({ asleep }) => !asleep).map(({ monitor }) => monitor)).toEqual([
      'speaker.monitor',
      'effects.monitor',
    ]);
  });
});

describe('audible sound', () => {
  const WORD = { from: 1000, to: 1400 };
  const JARVIS = [{ from: 500, to: 3000 }];
  const measured = (period, isLoud, openedAt = period.from) => {
    const levels = new Levels();
    levels.lose(openedAt);
    levels.add(period, isLoud);
    return levels;
  };
  const audible = (streams, sink, own = [], relayedTo = false) =>
    audibleIn({ streams, sinks: [{ levels: sink, relayedTo }], own });
  const unmeasured = () => {
    const levels = new Levels();
    levels.lose(WORD.from);
    levels.stop(WORD.to);
    return levels;
  };

  test("is sound on a sink that isn't Jarvis's own", () => {
    expect(audible([], measured(WORD, true))).toEqual([WORD]);
    expect(audible([], measured(WORD, true), JARVIS)).toEqual([]);
  });

  test('is not its own voice by way of a slow relay', () => {
    expect(audible([], measured({ from: 2500, to: 5000 }, true), JARVIS, true)).toEqual([]);
  });

  test('is a word that another program plays while Jarvis speaks, measured or not', () => {
    expect(audible([measured(WORD, true)], measured(WORD, true), JARVIS)).toEqual([WORD]);
    expect(audible([unmeasured()], measured(WORD, true), JARVIS)).toEqual([WORD]);
  });

  test('is not a silent stream', () => {
    expect(audible([measured(WORD, false, 900)], measured(JARVIS[0], true), JARVIS)).toEqual([]);
    expect(audible([unmeasured()], measured(WORD, false))).toEqual([]);
  });
});

describe('a watch on other sound', () => {
  async function* forever(item, signal) {
    while (!signal.aborted) {
      await new Promise((wake) => setTimeout(wake, 5));
      yield item;
    }
  }
  const WORKING = {
    routes: async () => ({ streams: [], outputs: [{ id: '1', monitor: 'speaker.monitor' }] }),
    events: (signal) => forever("Event 'new' on client #1", signal),
    meter: (_, signal) => forever({ ms: 5, level: 0 }, signal),
  };
  const missing = () => {
    throw new Error('Not installed.');
  };
  async function reportOf(server) {
    const over = new AbortController();
    const watch = new SoundWatch({ ...WORKING, ...server }, over.signal);
    await new Promise((wake) => setTimeout(wake, 50));
    return watch.report(performance.now(), []).finally(() => over.abort());
  }

  test('reports quiet when it has measured it', async () => {
    expect(await reportOf({})).toMatchObject({ audible: [] });
  });

  test.each([
    ['pactl is missing', { routes: missing, events: missing }],
    ['parec is missing', { meter: missing }],
    ['the sound server has gone', { events: () => forever('', AbortSignal.abort()) }],
    ['a meter gives nothing', { meter: () => forever({}, AbortSignal.abort()) }],
  ])('reports nothing when %s', async (_, server) => {
    expect(await reportOf(server)).toBeUndefined();
  });
});
