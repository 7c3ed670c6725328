import { expect, test } from 'vitest';
import { CONFIG, makeHome } from '../test/support/home.ts';

const SETTINGS = `language: de
vocabulary: [Kdenlive]
dictation:
  replacements: { cube control: kubectl }
  snippets: { mein Gruß: "Viele Grüße\\nTom" }
`;
const dryRun = (home, input, ...args) =>
  home.spawn(['dictate', '--dry-run', ...args], { input }).done;

test("a dry run prints the text, with the settings' language and words", async () => {
  const home = makeHome({ [CONFIG]: SETTINGS });
  const said = 'Ich nutze k den live und.\r\nCube control Punkt neuer Absatz\n\nMein Gruß.\n';
  expect(await dryRun(home, said)).toMatchObject({
    code: 0,
    stdout: 'Ich nutze Kdenlive und kubectl.\n\nViele Grüße\nTom\n',
  });
  const { stdout } = await dryRun(
    home,
    'Shop, comma, twice.',
    '--language',
    'en',
    '--before',
    'I went to the',
  );
  expect(stdout).toBe('I went to the shop, twice.\n');
});

test('input and settings past their limits are refused with the limit', async () => {
  const refusal = (code, text) => ({ code, stdout: '', stderr: expect.stringContaining(text) });
  expect(await dryRun(makeHome(), `ok\n${'a '.repeat(5001)}`)).toMatchObject(
    refusal(3, 'Line 2 is longer than 10,000'),
  );
  expect(await dryRun(makeHome(), '', '--language', 'German!')).toMatchObject(
    refusal(2, 'not a language code'),
  );
  const home = makeHome({ [CONFIG]: `dictation: { replacements: { a: ${'x'.repeat(201)} } }` });
  expect(await dryRun(home, '')).toMatchObject(refusal(3, '200 characters at most'));
});
