import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { normalise, wordErrors } from '../bench/word-errors.ts';
import { startClaude } from '../test/support/claude-server.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { run } from '../test/support/processes.ts';
import { espeak, HUMAN, sox, utter } from '../test/support/speech.ts';

const transcripts = async (home, ...files) => {
  const { stdout } = await home.jarvis('transcribe', '--json', ...files);
  return stdout
    .trim()
    .split('\n')
    .map((line) => normalise(JSON.parse(line).text).join(' '));
};

test('human speech is transcribed in any format, and room tone after it adds nothing', async () => {
  const stereo = await sox(`${HUMAN.novel} -r 44100 -b 24 -c 2`);
  const tone = await sox('-n -r 16000 -b 16', 'synth 3 brownnoise vol 0.01');
  const trailing = await sox(`-r 16000 -b 16 -e signed ${HUMAN.goForward} ${tone}`);
  expect(await transcripts(makeHome(), stereo, trailing)).toEqual([
    'he was not an ill disposed young man',
    expect.stringMatching(/^go forward ten met(er|re)s$/),
  ]);
});

test('transcribe and ask take FLAC, Ogg, MP3 and M4A files', async () => {
  const claude = await startClaude('Indeed.');
  const home = makeHome({}, claude.env);
  const files = ['flac', 'ogg', 'mp3', 'm4a'].map((ending) => home.path(`novel.${ending}`));
  await run('ffmpeg', ['-nostdin', '-v', 'error', '-i', HUMAN.novel, ...files]);
  expect(await transcripts(home, ...files)).toEqual(
    files.map(() => expect.stringContaining('young man')),
  );
  expect((await home.ask('--audio', files[3])).heard).toContain('young man');
});

test("the speech engines' own telemetry is off, so they make no device id", async () => {
  const home = makeHome();
  expect((await home.jarvis('say', 'Hello.', '--out', 'out.wav')).code).toBe(0);
  expect(readdirSync(home.dir, { recursive: true }).join()).not.toMatch(/microsoft|deviceid/i);
});

test('say speaks a range and a unit as words', async () => {
  const home = makeHome();
  await home.jarvis('say', 'The wind will blow at 5–10 mph today.', '--out', 'out.wav');
  expect((await transcripts(home, 'out.wav'))[0]).toMatch(/five to ten (miles per hour|mph)/);
});

test('a Whisper that the settings name is used, and hears the same words', async () => {
  const home = makeHome({ [CONFIG]: 'speech_to_text: {model: whisper-base.en}' });
  expect(await transcripts(home, HUMAN.novel)).toEqual([expect.stringContaining('young man')]);
});

test("the user's own word is written their way", async () => {
  const file = await utter('Please start Kdenlive now.');
  const heard = async (files) => (await makeHome(files).jarvis('transcribe', file)).stdout;
  expect(await heard({})).not.toContain('Kdenlive');
  expect(await heard({ [CONFIG]: 'vocabulary: [Kdenlive]' })).toContain('start Kdenlive now');
});

test.each(['parakeet-tdt-0.6b-v3', 'whisper-base'])(
  'with the language left at English, %s writes French as French',
  async (model) => {
    const home = makeHome({ [CONFIG]: `speech_to_text: {model: ${model}}` });
    await run('ffmpeg', ['-nostdin', '-v', 'error', '-i', HUMAN.french, home.path('french.wav')]);
    expect(await transcripts(home, 'french.wav')).toEqual([
      expect.stringContaining('votre mot de passe'),
    ]);
  },
);

test('a language that the recogniser lacks gives a hint, and no made-up words', async () => {
  const file = await espeak('id', 'Bagaimana cuaca besok di Jakarta, tolong beritahu saya');
  expect(await makeHome().jarvis('transcribe', file)).toMatchObject({
    code: 1,
    stdout: '\n',
    stderr: expect.stringContaining('choose your language'),
  });
});

test('silence, noise and a tone have no words', async () => {
  const sounds = [
    'trim 0 3',
    'synth 10 brownnoise vol 0.02',
    'synth 3 whitenoise vol 0.5',
    'synth 3 sine 440',
  ];
  const files = await Promise.all(sounds.map((sound) => sox('-n -r 16000 -b 16', sound)));
  expect(await transcripts(makeHome(), ...files)).toEqual(['', '', '', '']);
});

test("a recording longer than the recogniser's window loses no sentence", async () => {
  const days = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
  const chores = [
    'walk the dog in the park',
    'take the car to the garage',
    'buy some bread and cheese',
    'call my sister in the evening',
    'clean the kitchen windows',
    'play football with friends',
    'read a book in the garden',
  ];
  const text = days
    .map((day, i) => `On ${day} I think that I would really like to ${chores[i]}.`)
    .join(' ');
  const [heard] = await transcripts(makeHome(), await utter(text));
  expect(wordErrors(normalise(text), normalise(heard))).toBeLessThanOrEqual(3);
});

test('bad files exit 3 and are each named, and the good one is still transcribed', async () => {
  const home = makeHome({ 'empty.wav': '', 'text.wav': 'not sound at all' });
  const { code, stdout, stderr } = await home.jarvis(
    'transcribe',
    'empty.wav',
    'none.wav',
    'text.wav',
    '.',
    HUMAN.novel,
  );
  expect(code).toBe(3);
  expect(stderr).toMatch(
    /empty.wav is empty.*none.wav does not exist.*text.wav is not a WAV file.*is a folder/s,
  );
  expect(stdout).toContain('young man');
});

test('say speaks the words and not the markup', async () => {
  const home = makeHome();
  await home.jarvis(
    'say',
    '**Good morning.** 🎉 Please read [the letter](https://example.com/x?id=7) today.',
    '--out',
    'out.wav',
  );
  expect(await transcripts(home, 'out.wav')).toEqual(['good morning please read the letter today']);
});

test('ask takes a recording and saves the spoken reply, and silence starts no turn', async () => {
  const claude = await startClaude('It is **sunny** outside. Have a good day!');
  const home = makeHome({}, claude.env);

  const report = await home.ask(
    '--audio',
    await utter('What colour is that bird?'),
    '--speak-to',
    'reply.wav',
  );

  expect(report).toMatchObject({
    heard: expect.stringMatching(/that bird/),
    route: 'model',
    spoken: ['It is sunny outside.', 'Have a good day!'],
  });
  const { transcribedMs, firstTokenMs, firstAudioMs, totalMs } = report.timings;
  const order = [1, transcribedMs, firstTokenMs, firstAudioMs, totalMs];
  expect(order).toEqual(order.toSorted((a, b) => a - b));
  expect((await transcripts(home, 'reply.wav'))[0]).toMatch(/sunny outside have a good day/);
  expect(await home.ask('--audio', await sox('-n -r 16000 -b 16', 'trim 0 2'))).toMatchObject({
    code: 0,
    heard: '',
    route: 'none',
  });
  expect(claude.requests).toHaveLength(1);
});

test('wake finds the name, or the one in IDENTITY.md, and nothing else', async () => {
  const texts = [
    'Jarvis.',
    'Hey Jarvis, what time is it?',
    'Service was slow and I told Jarvis so.',
    'Hey Samantha, read my list.',
    'Chavez won the election.',
    'Jarvis told me that it would rain.',
  ];
  const files = [...(await Promise.all(texts.map(utter))), HUMAN.novel];
  const found = async (home) =>
    (await home.jarvis('wake', '--json', ...files)).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).detections.length);
  expect(await found(makeHome())).toEqual([1, 1, 0, 0, 0, 0, 0]);
  expect(
    await found(
      makeHome({ '.local/share/jarvis/workspace/IDENTITY.md': '\ufeff- **NAME:** Samantha\r\n' }),
    ),
  ).toEqual([0, 0, 0, 1, 0, 0, 0]);
});

test('the speed is a setting', async () => {
  const sizeAt = async (speed) => {
    const home = makeHome({ '.config/jarvis/config.yaml': `text_to_speech: {speed: ${speed}}` });
    await home.jarvis('say', 'One, two, three, four, five, six.', '--out', 'a.wav');
    return Number(await run('soxi', ['-D', home.path('a.wav')]));
  };
  expect((await sizeAt(1.6)) / (await sizeAt(0.8))).toBeLessThan(0.7);
});
