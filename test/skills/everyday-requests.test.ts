import { describe, expect, test } from 'vitest';
import { routerSureOf } from '../support/intents.ts';

const VOLUME = ['volume.set', 'volume.change', 'volume.mute', 'volume.unmute'];
const MEDIA = ['media.play', 'media.pause', 'media.resume', 'media.next', 'media.previous'];
const FIREFOX = { id: 'firefox.desktop', name: 'Firefox', names: ['Firefox'], kinds: [] };

const slotsOf = async (intent, text) => (await routerSureOf(intent).recognise(text))?.slots;

describe('the weather', () => {
  test.each([
    ["What's the weather like?", {}],
    ['how is the weather in Portland, ME', { place: 'Portland, ME' }],
    ['weather for Salem, OR', { place: 'Salem, OR' }],
    ['München weather tomorrow', { place: 'München', when: 'tomorrow' }],
    ['weather salt lake city', { place: 'salt lake city' }],
    ["what's tomorrow's forecast for Windsor", { place: 'Windsor', when: 'tomorrow' }],
    ['what is the weather in The Hague going to be', { place: 'The Hague' }],
    ['will it rain in Leeds this weekend', { place: 'Leeds', when: 'this weekend', about: 'rain' }],
    ['is there snow in the forecast for next week', { when: 'next week', about: 'snow' }],
    ['do I need a coat tonight', { when: 'tonight', about: 'clothes' }],
    ['is it warm enough for shorts', { about: 'clothes' }],
    ['how hot is it in my area right now', { about: 'temperature' }],
    ['when does the sun come up in Oslo', { place: 'Oslo', about: 'sunrise' }],
    ['when will it rain', { when: 'this week', about: 'rain' }],
    ['pull up the weather', {}],
    ['minimum temperature', { about: 'temperature' }],
    ['five day forecast', { when: 'five day' }],
    ['is the weather good for cycling', {}],
    ['hey Ollie weather Tulsa', { place: 'Tulsa' }],
    ["Max, what's Boise weather", { place: 'Boise' }],
    ['Ava how is the weather', {}],
    ['Tulsa weather report', { place: 'Tulsa' }],
    ['weather in Hot Springs Arkansas', { place: 'Hot Springs Arkansas' }],
    ['weather in the state of Ohio', { place: 'Ohio' }],
    ['the high and low for Dayton', { place: 'Dayton', about: 'temperature' }],
    ['expected snowfall for Aspen', { place: 'Aspen', about: 'snow' }],
    ['weather for five days', { when: 'five days' }],
    ['do I need a coat for my trip to Bergen', { place: 'Bergen', about: 'clothes' }],
    ['will the picnic be rained off tomorrow', { when: 'tomorrow', about: 'rain' }],
    ['how hot is the grill', undefined],
    ['what is the revenue forecast', undefined],
    ['what was the weather yesterday', undefined],
    ['what is the climate of Peru', undefined],
    ['what is the weather in Paris and Rome', undefined],
    ["it's raining again", undefined],
    ['set bedroom temp to 50 degrees', undefined],
  ])('"%s" is read as %j', async (text, slots) => {
    expect(await slotsOf('weather', text)).toEqual(slots);
  });

  test('the town is asked for only when no place is known', async () => {
    const { route } = routerSureOf('weather');
    expect(await route('Will it snow tomorrow?')).toBe('For which town?');
    expect(await route("I'm in Cape Town")).toEqual({
      name: 'weather',
      input: { place: 'Cape Town', when: 'tomorrow', about: 'snow' },
    });
    await route('Is it windy?');
    expect(await route('tell me a joke')).toBe('model');
    const atHome = routerSureOf('weather', { settings: { weather: { place: 'Oban' } } });
    expect(await atHome.route('Is it windy?')).toEqual({
      name: 'weather',
      input: { about: 'wind' },
    });
  });
});

describe('the volume', () => {
  test.each([
    ['bump the volume up 20 percent', { change: 20 }],
    ['go down 15 percent on the volume', { change: -15 }],
    ['turn the music down to 30', { percent: 30 }],
    ['take the volume from 80 to 40', { percent: 40 }],
    ["that's way too loud", { change: -10 }],
    ["I can't hear you", { change: 10 }],
    ['knock the volume down two notches', { change: -20 }],
    ['turn it all the way up', { percent: 100 }],
    ['kill the sound', { muted: true }],
    ['take it off mute', { muted: false }],
    ['I want your volume raised', { change: 10 }],
    ['diminish the speaker', { change: -10 }],
    ['slow down the volume', { change: -10 }],
    ['stay muted until further notice', { muted: true }],
    ['mute for a while', { muted: true }],
    ['mute until I unmute you', { muted: true }],
    ['mute until six', undefined],
    ['mute my microphone', undefined],
    ['mute the sound for an hour', undefined],
    ['turn up the heating', undefined],
    ['set the volume to 300', undefined],
  ])('"%s" sets %j', async (text, input) => {
    expect(await routerSureOf(VOLUME).route(text)).toEqual(
      input ? { name: 'set_volume', input } : 'model',
    );
  });

  test('a missing level is asked for', async () => {
    const { route } = routerSureOf(VOLUME);
    expect(await route('adjust the volume')).toBe('To what level, from 0 to 100?');
    expect(await route('forty percent')).toEqual({ name: 'set_volume', input: { percent: 40 } });
  });
});

describe('the player', () => {
  test.each([
    ['turn the radio off', 'media.pause', {}],
    ['pick up the podcast where I left off', 'media.resume', {}],
    ['I hate this song skip it', 'media.next', {}],
    ['play the song before this one', 'media.previous', {}],
    ['put some music on', 'media.play', {}],
    ['play Back in Black', 'media.play', { query: 'Back in Black' }],
    ["play Don't Stop Me Now by Queen", 'media.play', { query: "Don't Stop Me Now by Queen" }],
    ["I'd like to listen to some jazz please", 'media.play', { query: 'jazz' }],
    ['tune in to Radio 4', 'media.play', { query: 'Radio 4' }],
    ['play The Last Time', 'media.play', { query: 'The Last Time' }],
    ['play Next to Me', 'media.play', { query: 'Next to Me' }],
    ['play Poker Face by Lady Gaga', 'media.play', { query: 'Poker Face by Lady Gaga' }],
    ['hey Milo play Blinding Lights', 'media.play', { query: 'Blinding Lights' }],
    ['play Jolene next', 'media.play', { query: 'Jolene' }],
    ['play Jolene as the next song', 'media.play', { query: 'Jolene' }],
    ['Ollie, play the previous song', 'media.previous', {}],
    ['play the song after this one', 'media.next', {}],
    ['this song is awful, next', 'media.next', {}],
    ['tell me what Jazz FM is playing', undefined],
    ["let's play Mario Kart", undefined],
    ["let's play a game", undefined],
    ['play a trick on Tom', undefined],
    ['play corner light off', undefined],
    ['activate play corner lights', undefined],
    ['add this song to my playlist', undefined],
    ['stop the music in ten minutes', undefined],
    ['skip the intro', undefined],
  ])('"%s" is %s', async (text, intent, slots) => {
    expect(await routerSureOf(MEDIA).recognise(text)).toEqual(intent && { intent, slots });
  });
});

test('only an installed application is opened', async () => {
  const { route } = routerSureOf('app.open', { applications: [FIREFOX] });
  expect(await route('fire up Firefox now')).toEqual({
    name: 'open_app',
    input: { name: 'firefox' },
  });
  expect(await route('fire up the barbecue')).toBe('model');
});

test.each([
  ['media.current', 'who sings this', {}],
  ['media.current', 'I love this song, who sings it', {}],
  ['media.current', "what's the name of the group", {}],
  ['media.current', 'I love this song', undefined],
  ['media.current', 'who sings Jolene', undefined],
  ['media.current', 'what are the lyrics to this song', undefined],
  ['screen.lock', 'lock my laptop', {}],
  ['screen.lock', 'lock the front door', undefined],
  ['mail.unread', 'send an email to Tom', undefined],
  ['memory.add', 'Please remember that Anna likes tulips.', { text: 'Anna likes tulips' }],
  ['memory.add', 'note: my locker is 42', { text: 'my locker is 42' }],
  ['memory.add', 'remember to call mum', undefined],
  ['memory.add', "don't forget to buy milk", undefined],
  ['memory.add', 'remember that I have to call mum', undefined],
  ['memory.add', 'remember that', undefined],
  ['memory.add', 'remember when we met', undefined],
  ['memory.search', 'What did I tell you about the boiler?', { text: 'the boiler' }],
  ['memory.search', 'where did I say I put my keys', { text: 'I put my keys' }],
  ['memory.search', 'what did I say about that', undefined],
  ['files.find', 'find the file called gas bill', { text: 'gas bill' }],
  ['files.find', 'where is my lease document', { text: 'lease' }],
  ['files.find', 'search my computer for notes.txt', { text: 'notes.txt' }],
  ['files.find', 'find the file I edited yesterday', undefined],
  ['speech.repeat', 'sorry what was that', {}],
  ['speech.repeat', 'repeat this song', undefined],
  ['speech.repeat', 'Hello again.', undefined],
  ['speech.repeat', 'read it again', undefined],
  ['speech.speed', "you're talking too fast", { speed: 'slower' }],
  ['speech.speed', 'speak a bit faster', { speed: 'faster' }],
  ['speech.speed', 'normal speed', { speed: 'normal' }],
  ['speech.speed', 'slow down the video', undefined],
  ['conversation.new', "let's start over", {}],
  ['conversation.new', 'start a chat with Anna', undefined],
  ['help', 'what are you able to do', {}],
  ['help', 'help me write a letter', undefined],
])('as %s, "%s" is read as %j', async (intent, text, slots) => {
  expect(await slotsOf(intent, text)).toEqual(slots);
});
