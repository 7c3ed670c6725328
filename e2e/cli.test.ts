import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { call, hold, startClaude } from '../test/support/claude-server.ts';
import { CONFIG, JARVIS, makeHome } from '../test/support/home.ts';
import { OPEN, start } from '../test/support/processes.ts';

const deleteIt = { calls: [call('delete_file', { path: '~/a.txt' })] };

test('ask --json prints the documented object', async () => {
  const claude = await startClaude(deleteIt, 'I could **not** ask. Sorry.');
  const home = makeHome({ 'a.txt': 'keep' }, claude.env);

  expect(await home.ask('delete', 'it')).toEqual({
    code: 0,
    turn: expect.any(String),
    heard: 'delete it',
    route: 'model',
    outcome: 'done',
    model: 'claude',
    usage: { input: 200, cached: 0, output: 40 },
    reply: 'I could **not** ask. Sorry.',
    spoken: ['I could not ask.', 'Sorry.'],
    tools: [{ name: 'delete_file', input: { path: '~/a.txt' }, status: 'denied' }],
    timings: {
      transcribedMs: 0,
      firstTokenMs: expect.any(Number),
      firstAudioMs: 0,
      totalMs: expect.any(Number),
    },
  });
});

test('ask continues the conversation across processes, and --new starts another', async () => {
  const claude = await startClaude('One.', 'Two \u001b[2J.', 'Three.');
  const home = makeHome({}, claude.env);
  await home.jarvis('ask', 'one');
  expect(await home.jarvis('ask', 'two')).toEqual({
    code: 0,
    stdout: 'Two \\u001b[2J.\n',
    stderr: '',
  });
  await home.jarvis('ask', '--new', 'three');
  expect(claude.requests.map(({ messages }) => messages.length)).toEqual([1, 3, 1]);
});

test('piped text is attached, cannot approve, and comes with the working folder', async () => {
  const claude = await startClaude(deleteIt, 'No.', 'Hello.');
  const home = makeHome({ 'a.txt': 'keep' }, claude.env);
  await start('sh', ['-c', `echo yes | "$0" ask go`, JARVIS], { env: home.env, cwd: home.dir })
    .done;

  const texts = claude.requests[0].messages[0].content.map(({ text }) => text);
  expect(texts).toEqual([
    expect.stringContaining(`working folder is ${home.dir}`),
    '<attachment trust="none">\nyes\n\n</attachment>',
    'go',
  ]);
  expect(home.has('a.txt')).toBe(true);
  expect((await home.spawn(['ask', 'stdin stays open'], { input: OPEN }).done).stdout).toBe(
    'Hello.\n',
  );
});

test.each([
  ['ask go', 'y', false],
  ['ask go', '', true],
  ['', 'yes', false],
])('at a terminal, "jarvis %s" asks, and the answer %j decides', async (args, answer, stays) => {
  const claude = await startClaude(deleteIt, 'Finished.');
  const home = makeHome({ 'a.txt': 'x' }, claude.env);
  const terminal = start('script', ['-qec', `"${JARVIS}" ${args}`, '/dev/null'], {
    env: home.env,
    input: OPEN,
  });
  const type = async (prompt, keys) => {
    await expect.poll(() => terminal.stdout).toContain(prompt);
    terminal.child.stdin.write(keys);
  };

  if (args === '') await type('> ', 'go\r');
  await type('Allow? [y/N]', `${answer}\r`);
  await type('Finished.', '\u0004');

  expect(await terminal.done).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Move ~/a.txt to the trash'),
  });
  expect(home.has('a.txt')).toBe(stays);
});

test('with no display, jarvis says so and holds a typed conversation', async () => {
  const claude = await startClaude('Goodbye.');
  const { code, stdout, stderr } = await makeHome({}, claude.env).spawn([], {
    input: 'I am Sam\nskip\n\nbye\n',
  }).done;
  expect([code, stderr]).toEqual([0, expect.stringContaining('no display')]);
  expect(stdout).toMatch(/call you\?\nNice to meet you, Sam\..*\nJarvis it is\..*\nGoodbye\.\n$/);
});

test.each([
  [['nonsense'], 2, /unknown command/],
  [['ask'], 2, /a text or --audio/],
  [['ask', ' '], 2, /empty/],
  [['ask', '--wat', 'x'], 2, /unknown option/],
  [['ask', 'x'.repeat(32_001)], 2, /over the limit of 32,000 characters/],
  [['ask', '--audio', 'none.wav'], 3, /none.wav does not exist/],
  [['ask', 'hi', '--speak-to', 'no/where.wav'], 1, /no does not exist/],
  [['say', '🎉'], 2, /no words/],
  [['say'], 2, /Give the text/],
  [['say', '--words', '--out', 'a.wav', 'hi'], 2, /cannot be used with/],
  [['listen'], 1, /no D-Bus session bus/],
])(
  'wrong use exits with its code and a message with no stack (case %#)',
  async (args, code, message) => {
    const result = await makeHome().jarvis(...args);
    expect(result).toEqual({ code, stdout: '', stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  },
);

test('say --words prints the words of a text, or of each line of stdin, in the language of the settings', async () => {
  const home = makeHome();
  expect(
    (await home.jarvis('say', '--words', 'It is **$42.50**. Come at', '8:00 AM.')).stdout,
  ).toBe('It is forty-two dollars and fifty cents. Come at eight AM.\n');
  const piped = async ({ env }) =>
    (await start('sh', ['-c', 'printf "5–10\\n\\n<3" | "$0" say --words', JARVIS], { env }).done)
      .stdout;
  expect(await piped(home)).toBe('five to ten.\n\nless than three.\n');
  expect(await piped(makeHome({ '.config/jarvis/config.yaml': 'language: de' }))).toBe(
    '5 bis 10.\n\nweniger als 3.\n',
  );
});

test('endless piped input is refused', async () => {
  const { code, stderr } = await start('sh', ['-c', 'yes | "$0" ask hi', JARVIS], {
    env: makeHome().env,
  }).done;
  expect([code, stderr]).toEqual([2, expect.stringContaining('200,000 characters')]);
});

test('a broken config.yaml exits 3 and names the line', async () => {
  const { code, stderr } = await makeHome({ [CONFIG]: 'hotkey: F9\nlimits: 3\n' }).jarvis(
    'ask',
    'hi',
  );
  expect([code, stderr]).toEqual([3, expect.stringContaining('config.yaml, line 2: limits')]);
});

test('every command has help, also through a link and with no node on PATH', async () => {
  const home = makeHome();
  mkdirSync(home.path('bin'));
  symlinkSync(JARVIS, home.path('bin/jarvis'));
  for (const tool of ['dirname', 'readlink'])
    symlinkSync(`/usr/bin/${tool}`, home.path(`bin/${tool}`));
  for (const command of [
    'daemon',
    'ask',
    'listen',
    'stop',
    'status',
    'transcribe',
    'say',
    'tools',
    'models',
    'memory',
  ]) {
    const result = await start(home.path('bin/jarvis'), [command, '--help'], {
      env: { PATH: home.path('bin') },
    }).done;
    expect(result).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Usage: jarvis ${command}`),
    });
  }
});

test('tools --json gives the file tools with their levels and required inputs', async () => {
  const tools = JSON.parse((await makeHome().jarvis('tools', '--json')).stdout);
  expect(
    Object.fromEntries(
      tools.map((t) => [t.name, [t.permission, ...(t.inputSchema.required ?? [])]]),
    ),
  ).toMatchObject({
    read_file: ['read_only', 'path'],
    list_files: ['read_only', 'path'],
    search_files: ['read_only', 'query'],
    write_file: ['writes_local', 'path', 'content'],
    edit_file: ['writes_local', 'path', 'old', 'new'],
    move_file: ['writes_local', 'from', 'to'],
    delete_file: ['destructive', 'path'],
  });
  expect(Object.keys(tools[0])).toEqual([
    'name',
    'description',
    'permission',
    'timeoutMs',
    'inputSchema',
  ]);
});

test('a second process is told who has the data folder, and kill -9 frees it with nothing lost', async () => {
  const claude = await startClaude({ text: ['Thinking ', hold()] }, 'Back.');
  const home = makeHome({}, claude.env);
  const first = home.spawn(['ask', 'my request']);
  await expect.poll(() => first.stdout).toContain('Thinking');

  const second = home.spawn(['ask', 'hi']);
  await expect.poll(() => second.stderr).toContain(`process ${first.child.pid}`);
  await first.stop('SIGKILL');

  expect(await second.done).toMatchObject({ code: 0, stdout: 'Back.\n' });
  expect(JSON.stringify(claude.requests[1].messages)).toContain('my request');
});

test('on a full disk the user is told, a file keeps its content, and all works once there is room', async () => {
  const replace = {
    calls: [call('write_file', { path: 'notes.md', content: 'new' })],
  };
  const claude = await startClaude('Noted.', replace, 'It did not fit.', 'Room again.');
  const home = makeHome({}, claude.env);
  const script = `
    mount -t tmpfs -o size=4m small "$HOME" && notes=$HOME/.local/share/jarvis/workspace/notes.md
    "$0" ask 'my word is pelican' && yes old | head -c 1500k > "$notes"
    cat /dev/zero > "$HOME/filler" 2> /dev/null
    "$0" ask refused 2>&1; echo "exit $?"
    truncate -s -1000k "$HOME/filler"
    "$0" ask 'replace it' 2> /dev/null; uniq "$notes"
    rm "$HOME/filler"
    "$0" ask again`;

  const { stdout } = await start(
    'unshare',
    ['--map-root-user', '--mount', 'sh', '-c', script, JARVIS],
    { env: home.env },
  ).done;

  expect(stdout).toMatch(
    /^Noted.\njarvis: The disk is full.*\nexit 1\nIt did not fit.\nold\nRoom again.\n$/,
  );
  expect(claude.results()).toMatchObject([
    { is_error: true, content: expect.stringContaining('disk is full') },
  ]);
  expect(JSON.stringify(claude.requests.at(-1).messages[0])).toContain('pelican');
});
