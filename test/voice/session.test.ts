import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { modeOf } from '../../src/voice/session.ts';
import { ROUTES, World } from '../support/turn-taking.ts';

/** Jarvis has been asked a question aloud, and the moment for an afterthought is over. */
function asked(settings) {
  const world = new World(settings);
  world.send({ type: 'listen' });
  const turn = world.says('question');
  world.send({ type: 'quiet', ms: 2000 });
  return { world, turn, stateOf: (id = turn) => world.turns.get(id) };
}
const last = (world, type) => world.effects.findLast((effect) => effect.type === type);

describe('races', () => {
  test('an answer that arrives while the user speaks waits for them', () => {
    const { world, turn } = asked();
    world.send({ type: 'utterance_began', woken: false });
    world.answers(turn);
    expect([...world.audible]).toEqual([]);
    world.send({ type: 'utterance_ended' });
    expect([...world.audible]).toEqual([turn]);
  });

  test('a cough pauses a reply and cuts nothing off', () => {
    const { world, turn } = asked();
    world.answers(turn);
    world.send({ type: 'utterance_began', woken: false });
    expect(world.devices.speechPaused).toBe(true);
    world.send({ type: 'utterance_ended' });
    expect([world.devices.speechPaused, world.cutOff]).toEqual([false, []]);
  });

  test('an answer that is ready before an instant command is, is still spoken after it', () => {
    const { world, turn } = asked();
    const time = world.says('time');
    world.answers(turn);
    world.answers(time);
    world.finishesSpeaking();
    world.finishesSpeaking();
    expect(world.heard).toEqual([time, turn]);
  });

  test.each(['music', 'undo'])('a reply does not go on after "%s" is said over it', (route) => {
    const { world, turn } = asked();
    world.answers(turn);
    world.says(route);
    expect(world.cutOff).toEqual([turn]);
  });

  test("an instant command that waits behind a dialog doesn't hold up that dialog's question", () => {
    const { world } = asked();
    world.says('time');
    world.send({ type: 'dialog_opened' });
    const question = world.announces();
    expect([...world.audible]).toEqual([question]);
  });

  test('an alarm waits for a reply, and then for a user who has called Jarvis', () => {
    const { world, turn } = asked();
    world.answers(turn);
    const alarm = world.announces();
    expect([...world.audible]).toEqual([turn]);
    world.send({ type: 'listen' });
    expect([...world.audible]).toEqual([]);
    world.send({ type: 'quiet', ms: 8000 });
    expect([...world.audible]).toEqual([alarm]);
  });

  test('words that are recognised after a stop or a mute start nothing', () => {
    for (const event of [{ type: 'stop' }, { type: 'mute', on: true }]) {
      const world = new World();
      world.send({ type: 'listen' });
      world.send({ type: 'utterance_began', woken: false });
      world.send(event);
      world.endsSaying('question');
      expect(world.submitted()).toEqual([]);
    }
  });

  test('a microphone that reopens in the middle of an utterance leaves no speech paused', () => {
    const { world, turn } = asked();
    world.answers(turn);
    world.send({ type: 'utterance_began', woken: false });
    world.send({ type: 'microphone_opened' });
    expect(world.devices.speechPaused).toBe(false);
  });

  test('an afterthought joins the request even if a tool starts while it is being said', () => {
    const world = new World();
    const first = world.says('question', 'Find the file');
    world.send({ type: 'utterance_began', woken: false });
    world.usesTool(first);
    world.endsSaying('question', 'called budget');
    expect(world.submitted().at(-1).text).toBe('Find the file called budget');
    expect(world.turns.get(first)).toMatchObject({ cancelled: true, state: 'running' });
  });

  test('an afterthought is a request of its own once the answer has been heard', () => {
    const world = new World();
    const first = world.says('question', 'Hello');
    world.answers(first);
    world.turns.get(first).heard = 'Good';
    world.says('question', 'Who are you');
    expect(world.submitted().at(-1)).toMatchObject({ text: 'Who are you', cutInAfter: 'Good' });
  });

  test('a yes is an answer only while the dialog is on the screen', () => {
    const { world } = asked();
    world.send({ type: 'dialog_opened' });
    world.send({ type: 'dialog_shown' });
    world.says('question', 'yes');
    expect(last(world, 'answer_dialog')).toMatchObject({ answer: 'yes' });
    world.send({ type: 'dialog_closed' });
    world.send({ type: 'dialog_opened' });
    world.says('question', 'no');
    expect(world.submitted().at(-1).text).toBe('no');
  });

  test('a dialog ends dictation before its next word is typed, and bars it while it is open', () => {
    const world = new World();
    world.send({ type: 'dictate' });
    world.send({ type: 'dialog_opened' });
    expect([modeOf(world.session), world.effects.at(-3)]).toEqual([
      'ignored',
      { type: 'stop_typing' },
    ]);
    world.send({ type: 'dictate' });
    expect(last(world, 'refuse').reason).toBe('Answer the dialog first.');
  });

  test('the last words of a dictation are typed, though they end after the key was pressed again', () => {
    const world = new World();
    world.send({ type: 'dictate' });
    world.send({ type: 'utterance_began', woken: false });
    world.send({ type: 'dictate' });
    expect(world.devices.key).toBe('released');
    world.endsSaying('question', 'Best wishes');
    expect([last(world, 'type').text, world.devices.microphone]).toEqual(['Best wishes', 'closed']);
  });

  test('a held dictation key ends dictation at its release, and a tap leaves it on', () => {
    const world = new World();
    world.send({ type: 'dictate', holdable: true });
    world.send({ type: 'key_released', heldMs: 100 });
    expect([modeOf(world.session), world.devices.key]).toEqual(['dictation', 'up']);
    world.send({ type: 'dictate', holdable: true });
    world.send({ type: 'key_released', heldMs: 100 });

    world.send({ type: 'dictate', holdable: true });
    world.send({ type: 'utterance_began', woken: false });
    world.send({ type: 'dictated', text: 'A long' });
    world.send({ type: 'key_released', heldMs: 30_000 });
    world.endsSaying('question', 'letter');
    const typing = world.effects.filter(({ type }) => type === 'type' || type === 'finish_typing');
    expect(typing.map(({ text = 'finish' }) => text)).toEqual([
      'finish',
      'A long',
      'letter',
      'finish',
    ]);
    expect(world.devices.microphone).toBe('closed');
  });

  test('a follow-up is awaited only after the last of several turns', () => {
    const { world, turn } = asked();
    world.answers(world.says('time'));
    world.finishesSpeaking();
    expect(world.devices.showsListening).toBe(false);
    world.answers(turn);
    world.finishesSpeaking();
    expect(world.devices.showsListening).toBe(true);
    world.send({ type: 'quiet', ms: 5000 });
    expect(world.devices.microphone).toBe('closed');
  });

  test('a held key outlasts the wait for speech, and a tap does not end the utterance', () => {
    const world = new World();
    world.pressesHotkey(true);
    world.send({ type: 'quiet', ms: 60_000 });
    world.send({ type: 'utterance_began', woken: false });
    world.send({ type: 'key_released', heldMs: 100 });
    expect([world.session.utterance, world.devices.key]).toEqual([{ attention: 'request' }, 'up']);
  });
});

describe('what stops work', () => {
  const ways = {
    'the hotkey': (world) => world.pressesHotkey(),
    'a spoken "stop"': (world) => world.says('stop'),
    'the Stop button': (world) => world.stops(),
    'a new question': (world) => world.says('question'),
  };

  test.each(Object.keys(ways))('%s cancels a turn that is only thinking', (way) => {
    const { world, stateOf } = asked();
    ways[way](world);
    expect(stateOf().cancelled).toBe(true);
  });

  test.each(Object.keys(ways))('%s leaves a job running, unless it is using the screen', (way) => {
    for (const activity of ['working', 'asking', 'on screen']) {
      const { world, turn, stateOf } = asked();
      world.decide({ type: 'send_to_background', turn });
      world.send({ type: 'quiet', ms: 5000 });
      stateOf().activity = activity;
      ways[way](world);
      expect(Boolean(stateOf().cancelled)).toBe(activity === 'on screen');
    }
  });

  test('"stop" cancels a turn that is at work, and those that wait', () => {
    const { world, turn, stateOf } = asked();
    world.usesTool(turn);
    const waiting = world.types('question');
    world.says('stop');
    expect([stateOf().cancelled, stateOf(waiting).cancelled]).toEqual([true, true]);
  });

  test('with no room for another job, a new question waits and the work goes on', () => {
    const world = new World();
    const turns = [1, 2, 3, 4].map(() => {
      const turn = world.says('question');
      world.usesTool(turn);
      return world.turns.get(turn);
    });
    expect(turns.map(({ state }) => state)).toEqual(['job', 'job', 'running', 'waiting']);
    expect(turns.filter(({ cancelled }) => cancelled)).toEqual([]);
  });
});

describe('in any order of events', () => {
  const route = fc.constantFrom(...Object.keys(ROUTES), 'question', 'question');
  const onTurn = (act) =>
    fc.nat(20).map((n) => (world) => {
      const live = [...world.turns.values()].filter(({ state }) => state !== 'ended');
      if (live.length > 0) act(world, live[n % live.length].id);
    });
  const sending = (...events) =>
    fc.constantFrom(...events).map((event) => (world) => world.send(event));
  /** After these, it is the user's own wish that something goes unsaid. */
  const cutsIn = (act) => (world) => {
    act(world);
    return 'may cut off';
  };
  const cutting = (arbitrary) => arbitrary.map(cutsIn);
  const saying = (how) =>
    route.map((name) => {
      const act = (world) => void how(world, name);
      return name === 'time' ? act : cutsIn(act);
    });
  const anything = fc.oneof(
    { weight: 3, arbitrary: saying((world, name) => world.says(name)) },
    { weight: 3, arbitrary: onTurn((world, id) => world.answers(id)) },
    { weight: 2, arbitrary: fc.constant((world) => world.finishesSpeaking()) },
    saying((world, name) => world.endsSaying(name)),
    saying((world, name) => world.types(name)),
    onTurn((world, id) => world.usesTool(id)),
    cutting(onTurn((world, turn) => world.decide({ type: 'cancel', turn }))),
    onTurn((world, turn) => world.decide({ type: 'send_to_background', turn })),
    fc.constant((world) => void world.announces()),
    cutting(
      fc.constantFrom(
        (world) => world.stops(),
        (world) => world.pressesHotkey(),
        (world) => world.pressesHotkey(true),
      ),
    ),
    cutting(sending({ type: 'listen' }, { type: 'dictate' })),
    sending(
      { type: 'mute', on: true },
      { type: 'mute', on: false },
      { type: 'meter', on: true },
      { type: 'invite' },
      { type: 'key_released', heldMs: 900 },
      { type: 'dialog_opened' },
      { type: 'dialog_shown' },
      { type: 'dialog_asked' },
      { type: 'job_announced' },
      { type: 'dialog_closed' },
    ),
    sending(
      { type: 'utterance_began', woken: true },
      { type: 'utterance_ended' },
      { type: 'utterance_ended', nameAlone: true },
      { type: 'quiet', ms: 1000 },
      { type: 'quiet', ms: 9000, fault: 'It is silent.' },
      { type: 'microphone_opened' },
      { type: 'microphone_failed', fault: 'It is gone.' },
    ),
  );

  /** The user lets go of everything and falls silent, and all work is given the time to end. */
  function settle(world, check) {
    for (const event of [
      { type: 'utterance_ended' },
      { type: 'key_released', heldMs: 0 },
      { type: 'dialog_closed' },
      { type: 'meter', on: false },
    ])
      world.send(event);
    for (
      let round = 0;
      round <= world.turns.size + world.unsaid.size + world.heard.length + 1;
      round++
    ) {
      for (const id of world.turns.keys()) world.answers(id);
      world.send({ type: 'quiet', ms: 60_000 });
      world.finishesSpeaking();
      check();
    }
    world.send({ type: 'quiet', ms: 60_000 });
  }

  test('every turn ends once, no answer is lost, no two are spoken at once, and a muted microphone is closed', () => {
    const seen = { answers: 0, jobs: 0, suspended: 0 };
    const run = (wakeWord, acts) => {
      const world = new World({ wakeWord });
      const faults = [];
      const losses = () =>
        world.cutOff.length + [...world.turns.values()].filter((turn) => turn.cancelled).length;
      const check = () => {
        const places = world.schedule.map(({ place }) => place);
        if (world.audible.size > 1) faults.push('two are spoken at once');
        if (world.session.muted && world.devices.microphone !== 'closed')
          faults.push('it listens while muted');
        if (places.filter((place) => place === 'foreground').length > 1)
          faults.push('two hold the conversation');
        if (places.includes('waiting') && !places.includes('foreground'))
          faults.push('one waits for nothing');
        seen.jobs += Number(places.includes('background'));
      };
      for (const act of acts) {
        const before = losses();
        if (act(world) !== 'may cut off' && losses() > before)
          faults.push('something was dropped unasked');
        check();
      }
      const before = losses();
      settle(world, check);

      const turns = [...world.turns.values()];
      const owed = turns.filter(
        (turn) => turn.owesAnswer && !turn.cancelled && !world.cutOff.includes(turn.id),
      );
      expect({
        faults,
        losses: losses(),
        notOnce: turns.filter(({ starts, ends }) => starts !== 1 || ends !== 1),
        unheard: owed.filter(
          ({ id }) => world.heard.filter((speech) => speech === id).length !== 1,
        ),
        left: [...world.schedule, ...world.unsaid, ...world.session.turns],
        isEngaged: world.devices.microphone === 'engaged',
      }).toEqual({
        faults: [],
        losses: before,
        notOnce: [],
        unheard: [],
        left: [],
        isEngaged: false,
      });
      seen.answers += owed.length;
      seen.suspended += world.effects.filter(({ type }) => type === 'suspend').length;
    };
    fc.assert(fc.property(fc.boolean(), fc.array(anything, { maxLength: 60, size: 'max' }), run), {
      seed: 11,
      numRuns: 1500,
    });
    // The runs must have reached the cases that the test is about.
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
  });
});
