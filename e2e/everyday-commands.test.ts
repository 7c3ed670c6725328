// The trained router and the real embedder, in the built command, with no key and no language model.
import { expect, test } from 'vitest';
import { CONFIG, makeHome, WORKSPACE } from '../test/support/home.ts';

/** These are model-written, and none is a line of any phrases.txt. */
const REQUESTS = {
  'timer.start': 'could you time twelve minutes for the rice',
  'timer.status': 'how long has the rice timer still got',
  'clock.time': 'do you happen to know the time',
  'clock.date': "what's the date going to be tomorrow",
  'clock.world': 'what time is it over in Lisbon right now',
  'clock.until': 'how many days are there until the 9th of March',
  'alarm.set': 'I have to be up at 6:20 tomorrow so wake me',
  'alarm.list': 'which alarms have I got switched on',
  'alarm.move': 'move my gym alarm to 6:45 am',
  'alarm.cancel': 'get rid of my gym alarm',
  'reminder.set': 'remind me on Thursday at 4 pm to descale the kettle',
  'reminder.list': 'read out the reminders that I have',
  'reminder.move': 'push the kettle reminder to Saturday at noon',
  'reminder.cancel': 'delete my reminder about the kettle',
  snooze: 'snooze it for another five minutes',
  'calendar.read': 'what have I got in my calendar on Thursday',
  'calendar.add': 'put lunch with Ingrid in my calendar for Thursday at 1 pm',
  weather: 'is it going to rain in Bergen tomorrow',
  'list.add': 'put paprika and leeks on the shopping list',
  'list.read': "read me what's on the packing list",
  'list.remove': 'take leeks off my shopping list',
  calculate: 'what is 17 percent of 340',
  'volume.set': 'I want the volume at 35 percent',
  'volume.change': 'the sound is too loud, turn it down',
  'media.play': 'play me something by Nina Simone',
  'media.current': 'who is singing this song',
  'media.next': 'skip ahead to another song',
  'memory.add': 'remember that the spare key is under the blue pot',
  'memory.search': 'what did I tell you about the spare key',
  'files.find': 'find my file about the boiler service',
  'mail.unread': 'have I got any unread emails',
  'screen.lock': 'lock my screen now',
  'conversation.new': "let's start a fresh conversation",
  help: 'what sort of things can you do',
  'speech.repeat': 'sorry, say that again',
  'speech.speed': 'talk a little more slowly',
};
const FOR_THE_MODEL = [
  "don't set an alarm for tomorrow",
  'I got soaked in the rain this morning',
  'how do I cancel a reminder',
  'add leeks to the shopping list and set an alarm for six',
  'make that eight instead',
  'delete my meeting with Ingrid',
  'add this song to my running playlist',
  'list the moons of Jupiter',
  'what temperature should I roast a chicken at',
];

test('everyday requests get their intent, and their near misses get none', async () => {
  const requests = [...Object.values(REQUESTS), ...FOR_THE_MODEL];
  const { stdout } = await makeHome().spawn(['intent', '--json'], { input: requests.join('\n') })
    .done;
  const intents = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).intent);
  const expected = [...Object.keys(REQUESTS), ...FOR_THE_MODEL.map(() => null)];
  const pairs = (found) => requests.map((request, at) => [request, found[at]]);
  expect(pairs(intents)).toEqual(pairs(expected));
});

test('a missing time is asked for, and the answer comes in a later command, whichever embedder memory uses', async () => {
  // Nothing listens there, and a request that reached a model would fail.
  const nowhere = '{provider: openai, url: "http://127.0.0.1:9/v1", model: none}';
  const home = makeHome({
    [CONFIG]: `model: absent\nmodels: {absent: ${nowhere}}\nembeddings: ${nowhere}`,
  });
  const reply = async (text) => {
    const report = JSON.parse((await home.jarvis('ask', '--json', text)).stdout);
    expect(report).toMatchObject({ route: 'instant', outcome: 'done' });
    return report.reply;
  };

  expect(await reply('I need you to set me an alarm')).toBe('For what time?');
  expect(await reply('Half past six in the morning.')).toContain('6:30 AM');
  expect(await reply(REQUESTS['alarm.list'])).toContain('6:30 AM');
  await reply('Undo that.');
  expect(await reply(REQUESTS['alarm.list'])).not.toContain('6:30');

  await reply(REQUESTS['list.add']);
  expect(home.read(`${WORKSPACE}/lists/shopping.md`)).toMatch(/- \[ \] paprika\n- \[ \] leeks/i);
  expect(await reply(REQUESTS.calculate)).toContain('57.8');
});
