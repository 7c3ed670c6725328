import { copyFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeHome } from '../test/support/home.ts';
import { run } from '../test/support/processes.ts';
import { HUMAN, sox } from '../test/support/speech.ts';

test('a video gets subtitles that ffmpeg reads, at the right times, with a bar on stderr', async () => {
  const home = makeHome();
  const sound = await sox(HUMAN.novel, 'pad 5 27 repeat 1');
  const picture = ['-f', 'lavfi', '-i', 'color=size=16x16:rate=1:duration=70'];
  await run('ffmpeg', [
    '-nostdin',
    '-v',
    'error',
    ...picture,
    '-i',
    sound,
    '-c:v',
    'mpeg4',
    home.path('talk.mp4'),
  ]);

  const { code, stdout, stderr } = await home.jarvis('transcribe', 'talk.mp4', '--out', 'talk.vtt');

  expect([code, stdout]).toEqual([0, '']);
  expect(stderr).toMatch(/talk.mp4 \[-+\] 0% of 1:10\n[^]*\[#+\] 100% of 1:10\n$/);
  expect(home.read('talk.vtt')).toMatch(/^WEBVTT\n\n/);
  await run('ffmpeg', [
    '-nostdin',
    '-v',
    'error',
    '-i',
    home.path('talk.vtt'),
    home.path('read.srt'),
  ]);
  expect(
    home
      .read('read.srt')
      .trim()
      .split(/\r?\n\r?\n/),
  ).toEqual([
    expect.stringMatching(/^1\s+00:00:0[45],\d+ --> 00:00:0[78],\d+\s+He was not .* young man/i),
    expect.stringMatching(/^2\s+00:00:(39|40),\d+ --> 00:00:4[23],\d+\s+He was not .* young man/i),
  ]);
});

test('--out never replaces the recording, nor an earlier transcript when the recording is bad', async () => {
  const home = makeHome({ 'bad.wav': 'not sound', 'old.txt': 'earlier' });
  copyFileSync(HUMAN.novel, home.path('a.wav'));
  const codeOf = async (...args) => (await home.jarvis('transcribe', ...args)).code;
  expect(await codeOf('a.wav', '--out', './a.wav')).toBe(2);
  expect(await codeOf('a.wav', 'a.wav', '--format', 'srt')).toBe(2);
  expect(await codeOf('bad.wav', '--out', 'old.txt')).toBe(3);
  expect(home.read('old.txt')).toBe('earlier');
});
