import { mkdirSync, symlinkSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeWav, encodeWav } from '../src/lib/audio/wav.ts';
import { isOffLimits, isSecret } from '../src/policy/rules/paths.ts';
import { survey } from '../src/policy/territory.ts';
import { createPaths } from '../src/skills/paths.ts';
import { sentencesOf } from '../src/assistant/reply/sentences.ts';
import { CONFIG, makeHome, WORKSPACE } from './support/home.ts';
import { grammar } from './support/skills.ts';

const check = (property, numRuns = 1000) => fc.assert(property, { seed: 7, numRuns });
const some = (pieces, maxLength, glue) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((all) => all.join(glue));

const COMMAND_WORDS =
  'set a timer for the 0 5 100 101 1.5 -3 half and minutes hours seconds volume to up down by percent add take off from cancel pasta'.split(
    ' ',
  );
const COMMANDS = [
  'set a timer for 5 minutes',
  'volume 40',
  'turn it down',
  'pause',
  'undo that',
  'cancel all timers',
  'next track',
  'what time is it',
];

test('whatever is said, an instant command has slots that make sense', async () => {
  const opening = fc.constantFrom('', 'timer for ', 'volume ', 'turn the volume up ', 'add ');
  let commands = 0;
  await check(
    fc.property(
      opening,
      fc.oneof(
        some(COMMAND_WORDS, 3, ' '),
        some(COMMAND_WORDS, 25, ' '),
        fc.string({ unit: 'binary' }),
      ),
      (start, rest) => {
        const found = grammar.match(start + rest);
        if (!found) return;
        commands++;
        const { seconds = 1, percent = 0 } = found.slots;
        expect(Number.isFinite(seconds) && seconds !== 0 && Math.abs(percent) <= 100).toBe(true);
        if (found.intent === 'timer.start') expect(seconds).toBeGreaterThan(0);
      },
    ),
    3000,
  );
  expect(commands).toBeGreaterThan(20);
});

test('manners, case and spacing leave a command as it is, and a "not" or a second wish makes it none', async () => {
  await check(
    fc.property(
      fc.mixedCase(fc.constantFrom(...COMMANDS)),
      fc.constantFrom('', 'Please ', 'um, ', 'Could you ', '  '),
      fc.constantFrom('', '.', '!', ', please', ' thanks.', '\n'),
      fc.constantFrom(' ', '  ', '\t', '\u00a0'),
      (command, before, after, space) => {
        expect(grammar.match(before + command.replaceAll(' ', space) + after)).toEqual({
          ...grammar.match(command.toLowerCase()),
        });
        expect(grammar.match(`don't ${command}`)).toBeUndefined();
        expect(grammar.match(`${command} and then call Anna`)).toBeUndefined();
      },
    ),
    300,
  );
});

const MARKUP = [
  '**',
  '*',
  '`',
  '_',
  '~~',
  '# ',
  '- ',
  '> ',
  '\n',
  '\r\n',
  ' ',
  ' ',
  '. ',
  '[',
  '](',
  ')',
  '|',
  '<b>',
  '&amp;',
  '🎉',
  '👍🏽',
  '\0',
  '\x1b',
  ' https://a.example/x?id=7 ',
  ' /tmp/a/b.md ',
  'word',
  '3.75',
  '日本語',
  'é',
];

test('no markup, emoji, control character or query string is ever spoken', async () => {
  await check(
    fc.property(some(MARKUP, 30, ''), (markdown) => {
      for (const sentence of sentencesOf(markdown)) {
        expect(sentence).toMatch(/[\p{L}\p{N}]/u);
        expect(sentence).not.toMatch(/[*`_|\p{Cc}\p{Extended_Pictographic}]|:\/\/|\?id=/u);
      }
    }),
    3000,
  );
});

test('every word of prose is spoken, in order, however it is marked up', async () => {
  const word = fc.stringMatching(/^[a-zéжλ]{2,9}$/u);
  const dress = fc.constantFrom(
    '%',
    '**%**',
    '*%*',
    '`%`',
    '[%](https://a.example/b)',
    '%.',
    '%,',
    '%\n',
    '% 🎉',
  );
  await check(
    fc.property(fc.array(fc.tuple(word, dress), { minLength: 1, maxLength: 80 }), (words) => {
      const spoken = sentencesOf(words.map(([text, form]) => form.replace('%', text)).join(' '));
      expect(spoken.join(' ').match(/\p{L}+/gu)).toEqual(words.map(([text]) => text));
    }),
    300,
  );
});

test('any sound comes back from a WAV file as it went in, whatever other chunks the file has', async () => {
  await check(
    fc.property(
      fc.float32Array({ min: -1, max: 1, noNaN: true, minLength: 1, maxLength: 200 }),
      fc.integer({ min: 4000, max: 384_000 }),
      fc.uint8Array({ maxLength: 9 }),
      (samples, rate, extra) => {
        const file = encodeWav({ samples, rate });
        const chunk = Buffer.concat([
          Buffer.from('LIST'),
          Buffer.of(extra.length, 0, 0, 0),
          extra,
          Buffer.alloc(extra.length % 2),
        ]);
        const read = decodeWav(
          Buffer.concat([file.subarray(0, 36), chunk, file.subarray(36)]),
          'x',
        );
        expect([read.rate, read.samples.length]).toEqual([rate, samples.length]);
        expect(samples.every((sample, at) => Math.abs(sample - read.samples[at]) < 1e-4)).toBe(
          true,
        );
      },
    ),
    300,
  );
});

test('by whatever links and dots a path goes, it is judged as the file that the kernel would open', async () => {
  const home = makeHome({
    [CONFIG]: '',
    '.ssh/key': '',
    'code/.git/config': '',
    'code/key': '',
    [`${WORKSPACE}/key`]: '',
  });
  mkdirSync(home.path('code/deep'));
  const links = {
    settings: '.config/jarvis',
    secrets: '.ssh',
    git: 'code/.git',
    workspace: WORKSPACE,
    inner: 'code/deep',
  };
  for (const folder of ['.', 'code', '.ssh', '.config', WORKSPACE])
    for (const [name, target] of Object.entries(links))
      symlinkSync(home.path(target), home.path(`${folder}/${name}`));
  const territory = await survey(home.places, home.env, []);
  const paths = createPaths(home.places, async () => territory);
  const files = {
    [home.path(CONFIG)]: { offLimits: true, secret: true },
    [home.path('.ssh/key')]: { offLimits: false, secret: true },
    [home.path('code/.git/config')]: { offLimits: true, secret: false },
    [home.path('code/key')]: { offLimits: false, secret: false },
    [home.path(`${WORKSPACE}/key`)]: { offLimits: false, secret: false },
  };
  const reached = new Set();

  await check(
    fc.asyncProperty(
      some([...Object.keys(links), '..', '.', '', 'code'], 5, '/'),
      fc.constantFrom('key', 'config', 'config.yaml'),
      async (way, name) => {
        const real = await realpath(`${home.dir}/${way}/${name}`).catch(() => undefined);
        if (!files[real]) return;
        const path = await paths.resolve(`~/${way}/${name}`);
        expect({
          path,
          offLimits: isOffLimits(path, territory),
          secret: isSecret(path, territory),
        }).toEqual({ path: real, ...files[real] });
        reached.add(real);
      },
    ),
    3000,
  );
  expect(reached.size).toBe(Object.keys(files).length);
});
