import { expect } from 'vitest';
import { call } from '../../test/support/claude-server.ts';
import { CONFIG, WORKSPACE } from '../../test/support/home.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

toolTest(['read_skill'], "an installed skill's instructions are read", async () => {
  const skill = '---\nname: tea\ndescription: Makes tea.\n---\nWarm the pot first.';
  const { use } = await startProduct({ files: { [`${WORKSPACE}/skills/tea/SKILL.md`]: skill } });
  expect(await use('read_skill', { name: 'tea' })).toContain('Warm the pot first.');
});

toolTest(['switch_model'], 'the model that was switched to answers the next turn', async () => {
  const { use, jarvis, claude } = await startProduct({
    files: { [CONFIG]: 'models:\n  deep: {provider: claude, model: claude-opus-5-6}' },
  });
  await use('switch_model', { name: 'deep' });
  claude.add('Deep here.');
  await jarvis('ask', 'Who is there?');
  expect(claude.requests.map(({ model }) => model === 'claude-opus-5-6')).toEqual([
    false,
    false,
    true,
  ]);
});

toolTest(['delegate'], 'a sub-agent does a task with tools of its own', async () => {
  const { use, claude } = await startProduct({ files: { 'a.txt': 'pelican' } });
  const inner = [
    { calls: [call('read_file', { path: '~/a.txt' })] },
    () => `The word is ${claude.results().at(-1).content}.`,
  ];
  expect(await use('delegate', { task: 'Find the word.' }, { inner })).toBe('The word is pelican.');
});

toolTest(['read_result'], 'the rest of a result that was cut is read', async () => {
  const { use, claude } = await startProduct();
  const rest = await use('read_result', (cut) => ({ id: /with id "(.+?)"/.exec(cut)[1] }), {
    after: call('run_readonly', { command: "seq -f 'line %g' 5000" }),
  });
  const numbersIn = (text) => new Set(text.match(/(?<=^line )\d+$/gm));
  const first = numbersIn(claude.results()[0].content);
  expect(first.size).toBeLessThan(4900);
  // The cut may fall inside one line.
  expect(first.union(numbersIn(rest)).size).toBeGreaterThanOrEqual(4999);
});

toolTest(['find_tools'], 'a tool that no prompt lists is found', async () => {
  const { use } = await startProduct();
  expect(await use('find_tools', { query: 'supersede an invariant' })).toContain(
    '"name":"supersede_invariant"',
  );
});
