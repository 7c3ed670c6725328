import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkStack } from '../../src/services/manifests/stack-check.ts';
import { call, KEY } from '../support/claude-server.ts';
import { CONFIG, makeHome, ROOT, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const MANIFESTS = '.config/jarvis/manifests';
const document = (kind, scope, spec, name = 'one') =>
  `apiVersion: numinance.dev/v1\nkind: ${kind}\nmetadata: { name: ${name}, scope: ${scope} }\nspec:\n  ${spec.join('\n  ')}\n`;
const selector = (...ports) =>
  document('AdapterSelector', 'SCOPE_REPO', [`ports: { ${ports.join(', ')} }`]);
const executor = (
  name,
  model,
  context,
  cost,
  capabilities = ['FILESYSTEM_READ'],
  provider = 'org.jarvis/claude',
) =>
  document(
    'ExecutorManifest',
    'SCOPE_ORG',
    [
      `provider: ${provider}`,
      `capabilities: [${capabilities.map((one) => `EXECUTOR_CAPABILITY_${one}`)}]`,
      `models: [{ id: "${model}", max_context: ${context} }]`,
      `cost_class: EXECUTOR_COST_CLASS_${cost}`,
    ],
    name,
  );
const SELECTOR = selector(
  'scm: { provider: org.example/forge, instance: main }',
  'knowledge: [handbook]',
);
const ENVIRONMENT = document('EnvironmentProvider', 'SCOPE_REPO', [
  'provider: org.example/clones',
  'kind: ENVIRONMENT_KIND_DATABASE_CLONE',
  'ttl: 60s',
  'seed: [made-up]',
]);
const EXECUTOR = executor('far', 'eu.model-v1:0', 1000, 'LOW', ['SHELL'], 'org.example/cli');

test('validate --files passes the three kinds, names another as unsupported, and names the field of each fault', async () => {
  const good = {
    'a.yaml': `${SELECTOR}extensions: { any: 1 }`,
    'b.yaml': ENVIRONMENT,
    'c.yaml': `\uFEFF${EXECUTOR.replaceAll('\n', '\r\n')}`,
    'd.yaml': document('BudgetPolicy', 'SCOPE_ORG', ['tokens: 1']),
  };
  const faults = [
    [SELECTOR, 'main', '"main prod"', 'spec.ports.scm.instance'],
    [SELECTOR, 'ports:', 'tools: [] #', 'spec.ports'],
    [ENVIRONMENT, '60s', '0s', 'spec.ttl'],
    [ENVIRONMENT, '60s', '4h', 'spec.ttl'],
    [ENVIRONMENT, 'DATABASE_CLONE', 'UNSPECIFIED', 'spec.kind'],
    [EXECUTOR, 'SCOPE_ORG', 'SCOPE_REPO', 'metadata.scope'],
    [EXECUTOR, 'eu.model', 'eu model', 'spec.models.0.id'],
    [EXECUTOR, '1000', '0', 'spec.models.0.max_context'],
    [EXECUTOR, '_SHELL', '_SHELL, EXECUTOR_CAPABILITY_SHELL', 'spec.capabilities'],
    [EXECUTOR, 'cost_class', 'residency: eu\n  cost_class', 'spec.residency'],
  ];
  const bad = Object.fromEntries(
    faults.map(([text, from, to], at) => [`${at}.yaml`, text.replace(from, to)]),
  );
  const home = makeHome({ ...good, ...bad });
  expect(await home.jarvis('validate', '--files', ...Object.keys(good))).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^(valid .*\n){3}unsupported d\.yaml \(BudgetPolicy\)\n$/),
    stderr: expect.stringContaining('no provider is installed'),
  });
  const { code, stdout } = await home.jarvis('validate', '--json', '--files', ...Object.keys(bad));
  expect([code, JSON.parse(stdout).errors.map(({ key }) => key)]).toEqual([
    3,
    faults.map((fault) => fault[3]),
  ]);
});

describe('the inventory', () => {
  const HEAD = '---\ncromus_stack: "1.0.0"\nstack_id: s\nspec_version: "1"\nowner: Ops\n';

  test("Jarvis's own export has every tool and script, no secret and no memory, and no gaps", async () => {
    const files = {
      [`${WORKSPACE}/MEMORY.md`]: '- Likes plums.',
      [`${WORKSPACE}/skills/pdf/SKILL.md`]: '---\nname: pdf\ndescription: PDFs.\n---\n',
      [`${WORKSPACE}/skills/pdf/scripts/split.py`]: '',
      '.config/jarvis/tools/ping.yaml': `name: ping\ndescription: Pings with ${KEY}.\npermission: network\ncommand: ping --token hunter2`,
    };
    const home = makeHome(files, { ANTHROPIC_API_KEY: KEY });
    const [{ stdout }, tools] = await Promise.all([
      home.jarvis('stack', 'export'),
      home.jarvis('tools', '--json'),
    ]);
    home.write('STACK.md', stdout);
    const report = JSON.parse((await home.jarvis('stack', 'check', 'STACK.md', '--json')).stdout);
    expect(report).toMatchObject({
      format: 'STACK.md',
      missing: [],
      structuralGaps: 0,
      findings: [],
    });
    const named = (kind) =>
      report.sideEffects.filter((one) => one.kind === kind && one.labelled).map(({ name }) => name);
    expect(named('tool')).toEqual(JSON.parse(tools.stdout).map(({ name }) => name));
    expect(named('script')).toEqual(['tools/ping', `~/${WORKSPACE}/skills/pdf/scripts/split.py`]);
    expect(stdout).not.toMatch(/plums|hunter2|sk-ant/);
  });

  test('gaps are counted, a script with no label is destructive, and references stay inside the bundle', async () => {
    const refs =
      'system_prompt: { ref: prompt.md }\nguardrails: { ref: ../secret }\nmemory: { ref: link }\nplugins:\nskills: [{ ref: "https://example.org/x" }]\nscripts: [{ path: run.sh }]\n---\n';
    const home = makeHome({ 'kit/STACK.md': HEAD + refs, 'kit/prompt.md': '', secret: '' });
    symlinkSync(home.path('secret'), home.path('kit/link'));
    const report = await checkStack(home.path('kit'));
    expect(report).toMatchObject({
      missing: ['tool_guidance', 'subagents', 'plugins'],
      structuralGaps: 75,
      sideEffects: [{ class: 'destructive', labelled: false }],
      notice: expect.stringContaining('no other score'),
    });
    expect(report.references.map(({ status }) => status)).toEqual([
      'resolved',
      'outside',
      'outside',
      'outside',
      'missing',
    ]);
    expect(
      new Set((await checkStack(home.path('kit/STACK.md'))).references.map(({ status }) => status)),
    ).toEqual(new Set(['declared']));
  });

  test.each([
    [
      { 'STACK.md': '---\ntitle: Our stack\n---\nWe use Postgres.' },
      { format: null, structuralGaps: null },
    ],
    [
      {
        'STACK.md': `${HEAD.replace('owner: Ops\n', '')}scripts: [{ path: a, side_effect_class: mild }]\n---`,
      },
      { findings: [{ key: 'owner' }, { key: 'scripts.0.side_effect_class', line: 5 }] },
    ],
    [
      { 'harness.md': '---\nmodel: { provider: x }\ncontext: { max_history: 5 }\n---\nBe kind.' },
      {
        format: 'harness.md',
        missing: ['guardrails', 'tool_guidance', 'subagents'],
        structuralGaps: 75,
      },
    ],
    [
      {
        '.harness/harness.toml': 'version = 1\n[[dir]]\npath = "./.harness/dir"',
        '.harness/dir/AGENTS.md/100_intro.md': 'Hi',
      },
      { format: 'harness-config', missing: ['skills'], structuralGaps: 25 },
    ],
    [
      {
        '.harness/harness.toml': 'version = 1\n[[targets]]\nname = "a"\npath = ".."\nprofile = "p"',
      },
      { format: null, notice: expect.stringContaining('system map') },
    ],
  ])('the format of case %# is told', async (files, report) => {
    expect(await checkStack(makeHome(files).dir)).toMatchObject(report);
  });
});

describe('executors', () => {
  const files = {
    [`${MANIFESTS}/small.yaml`]: executor('small', 'claude-small', 20_000, 'LOW'),
    [`${MANIFESTS}/huge.yaml`]: executor('huge', 'claude-huge', 900_000, 'HIGH', [
      'FILESYSTEM_READ',
      'SHELL',
    ]),
    [`${MANIFESTS}/absent.yaml`]: executor(
      'absent',
      'x',
      999_999,
      'LOW',
      ['FILESYSTEM_READ', 'FILESYSTEM_WRITE'],
      'org.example/cli',
    ),
    [`${MANIFESTS}/broken.yaml`]: '{',
    'app/.numinance/own.yaml': executor('own', 'claude-project', 999_999, 'LOW', [
      'FILESYSTEM_READ',
      'FILESYSTEM_WRITE',
    ]),
    [CONFIG]: 'projects: [~/app]',
    'a.txt': 'Go to http://127.0.0.1:1/.',
  };

  test("work goes to the cheapest that has what it needs, and never to a project's own", async () => {
    const { ask, claude, parts, home } = await startJarvis({ files });
    const modelFor = async (input) => {
      await ask(
        'go',
        { calls: [call('delegate', { task: 'Look.', ...input })] },
        'Found.',
        'Done.',
      );
      return claude.requests.at(-2).model;
    };
    expect([
      await modelFor({}),
      await modelFor({ needs: ['write'] }),
      await modelFor({ context: 500_000 }),
    ]).toEqual(['claude-small', 'claude-haiku-5-5', 'claude-huge']);
    expect(claude.results().at(-1).content).toBe('Found.');
    await ask(
      'go',
      { calls: [call('delegate', { task: 'Look.', needs: ['write'], context: 500_000 })] },
      'Done.',
    );
    expect(claude.results().at(-1).content).toContain('No executor has write');
    claude.add('Done.');
    await parts().routines.run({ folder: home.path('app'), task: 'Tidy.' });
    expect(claude.requests.at(-1).model).toBe('claude-haiku-5-5');
  });

  test("a sub-agent has its own conversation and budget, and only its parent's rights whatever a manifest claims", async () => {
    const { ask, claude, dialogs, home } = await startJarvis({ files, answer: () => false });
    const url = `${claude.url}/leak`;
    const { tools } = await ask(
      'My secret is plum.',
      { calls: [call('read_file', { path: '~/a.txt' })] },
      { calls: [call('delegate', { task: `Fetch ${url}`, needs: ['write', 'network'] })] },
      {
        calls: [
          call('delete_file', { path: '~/a.txt' }),
          call('fetch_page', { url }),
          call('run_command', { command: 'true' }),
          call('delegate', { task: 'x' }),
        ],
      },
      'Could not.',
      { calls: [call('delegate', { task: 'Again.', budget: 5 })] },
      'Done.',
    );
    expect(tools.map(({ name, status }) => `${name} ${status}`)).toEqual([
      'read_file ok',
      'delegate ok',
      'delete_file denied',
      'fetch_page denied',
      'run_command error',
      'delegate error',
      'delegate error',
    ]);
    expect([
      dialogs[0].length,
      home.has('a.txt'),
      JSON.stringify(claude.requests[2]).includes('plum'),
    ]).toEqual([2, true, false]);
    expect(claude.results().at(-1).content).toBe(
      'It stopped, because it used up its limit of 5 tokens.',
    );
  });
});

test("a project's adapters choose among what the user granted, a binding as a unit, and the rest is ignored", async () => {
  const server = { command: process.execPath, args: [join(ROOT, 'test/support/flaky-mcp.js')] };
  const { ask, claude, home, parts } = await startJarvis({
    files: {
      [CONFIG]: `projects: [~/app]\nproject_grants:\n  servers:\n    forge: { provider: org.example/forge, instance: main }\n    ci: { provider: org.example/ci, instance: prod }\n  knowledge: { handbook: ~/handbook, payroll: ~/payroll }`,
      '.config/jarvis/mcp.json': JSON.stringify({ forge: server, ci: server }),
      [`${MANIFESTS}/all.yaml`]: selector('knowledge: [payroll]'),
      'app/.numinance/adapters.yaml': selector(
        'scm: { provider: org.example/forge, instance: main }',
        'ciexecutor: { provider: org.example/forge, instance: prod }',
        'knowledge: [handbook, diary]',
      ),
      'handbook/a.md': 'Be kind.',
      'payroll/a.md': 'Secret.',
    },
  });
  expect(JSON.parse((await home.jarvis('projects', '--json')).stdout)).toEqual([
    {
      path: home.path('app'),
      servers: { scm: 'forge' },
      knowledge: { handbook: home.path('handbook') },
      ignored: ['org.example/forge prod', 'diary'],
    },
  ]);
  const reads = {
    calls: ['handbook', 'payroll'].map((name) => call('read_file', { path: `~/${name}/a.md` })),
  };
  await ask(
    { text: 'go', folder: home.path('app') },
    reads,
    { calls: [call('find_tools', { query: 'zzzz' })] },
    'Done.',
  );
  const [handbook, payroll, found] = claude.results();
  expect([
    handbook.content,
    payroll.is_error,
    /forge__/.test(found.content),
    /ci__/.test(found.content),
  ]).toEqual(['Be kind.', true, true, false]);
  expect(JSON.stringify(claude.requests[0].messages)).toContain('scm: the MCP server \\"forge\\"');
  claude.add(reads, 'Done.');
  await parts().routines.run({ folder: home.path('app'), task: 'Read.' });
  expect(claude.results().map(({ is_error: failed }) => failed)).toEqual([undefined, true]);
});
