import { expect, test } from 'vitest';
import { startJarvis } from '../support/jarvis.ts';

test('a fact is repeated when it is kept, and the best note is read out when it is asked for', async () => {
  const { direct } = await startJarvis();
  expect(await direct('remember', { text: 'the spare key is in the shed' })).toBe(
    `I'll remember "the spare key is in the shed".`,
  );
  await direct('remember', { text: 'the spare tyre is flat' });
  expect(await direct('memory_search', { query: 'I put the spare key' })).toBe(
    'I have this note: "the spare key is in the shed"',
  );
  expect(await direct('memory_search', { query: 'my car key' })).toMatch(/^The closest note/);
  expect(await direct('memory_search', { query: 'the boiler' })).toBe('I have no note about that.');
});

test('instant commands are no memories, though their conversation can be found by them', async () => {
  const { ask, parts, afresh } = await startJarvis();
  await ask('Set a pasta timer for nine minutes');
  afresh();
  expect(await parts().memory.search('pasta timer', new AbortController().signal)).toEqual([]);
  expect(await parts().search.knowsMoreThan(Infinity)).toBe(false);
  expect(
    new Set(Array.from(await parts().search.saidWith(['pasta']), ({ message }) => message)).size,
  ).toBe(2);
});

test('a search for files says how many there are, and where the first is', async () => {
  const files = { 'Documents/lease.txt': '', 'bills/gas 1.txt': '', 'bills/gas 2.txt': '' };
  const { direct } = await startJarvis({ files });
  const find = (query) => direct('search_files', { query });
  expect(await find('lease.txt')).toBe('I found lease.txt, in Documents.');
  expect(await find('gas')).toMatch(/^I found 2 files\. The first is gas \d\.txt, in bills\.$/);
  expect(await find('zeppelin')).toBe('I found no file for "zeppelin".');
});
