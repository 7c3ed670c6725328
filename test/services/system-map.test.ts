import { expect, test } from 'vitest';
import { patternFor } from '../../src/services/manifests/system-map.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG, makeHome, ROOT } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { makeRepository } from '../support/projects.ts';

const MAP = `version = 1
[system]
name = "shop"
summary = "A shop."

[[components]]
id = "prices"
title = "Prices"
kind = "domain"
paths = ["src/**"]
read_before_editing = ["README.md"]
validation_checks = ["unit"]

[[components.invariants]]
id = "whole-cents"
statement = "A price is a whole number of cents."
evidence = ["src/price.js"]
`;
const FILES = {
  'shop/.harness/system.toml': MAP,
  'shop/README.md': 'Shop',
  'shop/src/price.js': '1',
};
const write = (path) => call('write_file', { path: `~/shop/${path}`, content: '2' });
const mapOf =
  (home) =>
  async (...args) => {
    const { code, stdout } = await home.jarvis('map', ...args, '--target', 'shop', '--json');
    return { code, ...JSON.parse(stdout) };
  };

test('the first write to a component is held, before any dialog, with what the map says', async () => {
  const { calls, home, dialogs, claude, parts } = await startJarvis({
    files: { ...FILES, [CONFIG]: 'projects: [~/shop]' },
  });
  const [held, free] = await calls(write('src/price.js'), write('notes.txt'));
  expect(held).toMatchObject({
    status: 'denied',
    text: expect.stringMatching(
      /Must preserve prices\.whole-cents: A price.*labels: unit\n.*editing: README\.md/s,
    ),
  });
  expect([free.status, home.read('shop/src/price.js'), dialogs]).toEqual(['ok', '1', []]);
  expect(
    parts()
      .conversations.after(0, 9)
      .find(({ message }) => message.status === 'denied').message.untrusted,
  ).toBe(true);
  expect(await calls(write('src/price.js'))).toMatchObject([{ status: 'ok' }]);
  expect(JSON.stringify([claude.requests[0].system, claude.requests[0].tools])).not.toMatch(
    /invariant|private_/,
  );
});

test("a project that isn't attached holds nothing, unless the user has a map for it, which wins and says so", async () => {
  const { calls, home } = await startJarvis({ files: FILES });
  expect(await calls(write('src/a.js'))).toMatchObject([{ status: 'ok' }]);
  home.write(
    '.config/jarvis/harness.toml',
    '[[targets]]\nname = "shop"\npath = "~/shop"\nsystem_map = "mine.toml"',
  );
  home.write('.config/jarvis/mine.toml', MAP.replace('cents.', 'yen.'));
  expect((await calls(write('src/b.js')))[0].text).toMatch(
    /mine\.toml overrides .*system\.toml.*yen/s,
  );
  expect(await mapOf(home)('brief')).toMatchObject({
    source: 'target',
    overrides: home.path('shop/.harness/system.toml'),
  });
});

test('a supersession is confirmed, recorded whole, and open until its documents have changed', async () => {
  let agrees = false;
  const { calls, home, dialogs } = await startJarvis({
    files: { ...FILES, [CONFIG]: 'projects: [~/shop]' },
    answer: () => agrees,
  });
  const packet = {
    decision: 'Allow fractions',
    invariant: 'prices.whole-cents',
    reason: 'Fuel.',
    replacement: 'Tenths of a cent.',
    docs: ['.harness/system.toml', 'README.md', '/elsewhere.md'],
  };
  const supersede = () =>
    calls(
      call('call_tool', { name: 'supersede_invariant', input: { ...packet, project: '~/shop' } }),
    );
  const open = async () => (await mapOf(home)('brief')).open_supersessions;
  await supersede();
  expect([dialogs[0][0].detail, await open()]).toEqual([
    expect.stringContaining('Was: A price is a whole number of cents.'),
    [],
  ]);
  agrees = true;
  await supersede();
  home.write('shop/README.md', 'Changed');
  expect(await open()).toMatchObject([
    {
      ...packet,
      trailer: 'Supersedes-Invariant: prices.whole-cents',
      pending: ['.harness/system.toml'],
    },
  ]);
  home.write('shop/.harness/system.toml', MAP.replace('cents.', 'tenths.'));
  expect(await open()).toEqual([]);
});

test('the subcommands read a map with a byte order mark and CRLF', async () => {
  const home = makeHome({
    ...FILES,
    'shop/.harness/system.toml': `\uFEFF${MAP.replaceAll('\n', '\r\n')}`,
  });
  await makeRepository(home, 'shop');
  home.write('shop/src/new.js', '');
  const map = mapOf(home);
  const decide = [
    'decide',
    'Drop it',
    '--kind',
    'invariant-supersession',
    '--invariant',
    'prices.whole-cents',
    '--reason',
    'Fuel.',
    '--doc',
    'README.md',
  ];
  const [checks, explained, valid, strict, inspected, audited] = await Promise.all(
    [
      ['checks', '--changed'],
      ['explain', '--path', 'src/x/y.js'],
      ['validate'],
      ['validate', '--strict'],
      ['inspect'],
      ['audit'],
    ].map((args) => map(...args)),
  );
  expect(checks.system_context).toMatchObject({
    advisory: true,
    invariant_policy: 'must_preserve_unless_superseded',
    conflict_protocol: 'stop_confirm_record_decision',
    matched_components: [
      { id: 'prices', matched_paths: ['src/new.js'], invariants: [{ id: 'prices.whole-cents' }] },
    ],
  });
  expect(explained.system_context.matched_components).toMatchObject([{ pattern: 'src/**' }]);
  expect([valid.code, valid.warnings.length, strict.code, inspected.components]).toEqual([
    0,
    1,
    3,
    ['prices'],
  ]);
  expect(audited.findings.at(-1)).toContain('2 of 3 tracked files are in no component');
  expect((await home.jarvis('map', ...decide, '--target', 'shop')).code).toBe(2);
  expect(await map(...decide, '--removal-rationale', 'Needless.')).toMatchObject({
    code: 0,
    open: true,
  });
});

test('an invalid map is told all its faults by line, matches nothing, and fails no check', async () => {
  const twin =
    '[[components]]\nid = "prices"\ntitle = "Again"\npaths = ["gone/**"]\nvalidation_checks = ["npm test"]\nowner = "x"\n[[relations]]\nfrom = "prices"\nto = "carts"\nkind = "uses"\nrule = "r"\n';
  const map = mapOf(makeHome({ ...FILES, 'shop/.harness/system.toml': MAP + twin }));
  const [{ code, errors, warnings }, checks] = await Promise.all([
    map('validate'),
    map('checks', '--changed'),
  ]);
  expect([code, errors.map(({ line, key }) => `${line} ${key}`)]).toEqual([
    3,
    [
      '18 components.1.kind',
      '19 components.1.id',
      '21 components.1.paths.0',
      '22 components.1.validation_checks.0',
      '26 relations.0.to',
    ],
  ]);
  expect(warnings.at(-1)).toMatchObject({ line: 23 });
  expect(checks).toMatchObject({ code: 0, system_context: { matched_components: [], errors } });
});

test("Jarvis's own map is valid, strictly", async () => {
  expect(await makeHome().jarvis('map', 'validate', '--strict', '--target', ROOT)).toMatchObject({
    code: 0,
    stderr: '',
  });
});

test('a folder matches what is in it either way round, and a pattern that would take for ever is refused', async () => {
  const matches = (pattern, path) => patternFor({ paths: [pattern] }, path) !== undefined;
  expect([
    matches('app/(auth)', 'app/(auth)/p.ts'),
    matches('src/app.py', 'src'),
    matches('src', 'src2/a'),
  ]).toEqual([true, true, false]);
  const { errors } = await mapOf(
    makeHome({ ...FILES, 'shop/.harness/system.toml': MAP.replace('src/**', '{1..30000000}') }),
  )('validate');
  expect(errors).toMatchObject([{ key: 'components.0.paths.0' }]);
});

test('a sub-agent is held too, and an unsupported manifest chooses nothing', async () => {
  const files = {
    ...FILES,
    [CONFIG]: 'projects: [~/shop]',
    'shop/.numinance/a.yaml': 'apiVersion: numinance.dev/v1\nkind: Other',
  };
  const { ask, parts, home } = await startJarvis({ files });
  const writing = { calls: [write('src/new.js')] };
  const { tools } = await ask(
    'go',
    writing,
    { calls: [call('delegate', { task: 'Write.', needs: ['write'] })] },
    writing,
    'Held.',
    'Done.',
  );
  expect([
    tools.map(({ status }) => status),
    await parts().projects.adapters(home.path('shop')),
  ]).toEqual([['denied', 'ok', 'denied'], undefined]);
});
