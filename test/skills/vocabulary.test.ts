import { expect, test } from 'vitest';
import lists from '../../skills/lists/declaration.ts';
import memory from '../../skills/memory/declaration.ts';
import desktop from '../../skills/desktop/declaration.ts';
import { wordsToFavour } from '../../src/settings/dictation.ts';
import { vocabularyOf } from '../../src/skills/vocabulary.ts';
import { makeHome, WORKSPACE } from '../support/home.ts';

const gather = (files, given = []) =>
  vocabularyOf(() => given, [desktop, lists, memory], {
    workspace: makeHome(files).path(WORKSPACE),
    applications: async () => [{ name: 'Inkscape' }],
  })();

test("the user's words come from the settings, applications, lists and remembered names", async () => {
  const files = {
    [`${WORKSPACE}/lists/packing.md`]: '# Packing\r\n- [ ] gochujang\r\n',
    [`${WORKSPACE}/USER.md`]: '\ufeff# User\n<!-- Write Something here -->\n- **Name:** Zoé\n',
    [`${WORKSPACE}/MEMORY.md`]:
      "- The dentist is Dr O'Brien.\n- Siobhan is her sister. She is 30.\n",
  };
  expect(await gather(files, [' kube  control ', 'Inkscape'])).toEqual([
    'kube control',
    'Inkscape',
    'packing',
    'gochujang',
    'Zoé',
    'Siobhan',
    "O'Brien",
    'Dr',
  ]);
});

test('a file that is missing or too large costs only its own words', async () => {
  const files = { [`${WORKSPACE}/MEMORY.md`]: 'I met Ann. '.repeat(100_000) };
  expect(await gather(files)).toEqual(['Inkscape']);
});

test("replacements and the names of snippets are favoured, but a snippet's text is not", () => {
  const dictation = {
    replacements: { 'cube control': 'kubectl' },
    snippets: { 'my signature': 'Tom' },
  };
  expect(wordsToFavour({ vocabulary: ['Siobhan'], dictation })).toEqual([
    'Siobhan',
    'cube control',
    'kubectl',
    'my signature',
  ]);
});
