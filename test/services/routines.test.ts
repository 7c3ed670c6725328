import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { nextRun } from '../../src/services/routines/cron.ts';
import { startBus } from '../support/bus.ts';
import { call, hold } from '../support/claude-server.ts';
import { CONFIG, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { makeRepository } from '../support/projects.ts';
import { project } from '../support/routines.ts';
import { one, SCHEDULE } from '../support/schedules.ts';
import { mockService } from '../support/services.ts';

describe('when routines run', () => {
  test('02:30 comes once on the day that lacks it and on the day that has it twice', () => {
    const after = (time) =>
      new Date(nextRun('30 2 * * *', 'Europe/Berlin', Date.parse(time))).toISOString().slice(5, 16);
    expect(
      [
        '2027-03-27T12:00Z',
        '2027-03-28T01:00Z',
        '2027-10-30T12:00Z',
        '2027-10-31T00:30Z',
        '2027-10-31T01:10Z',
      ].map(after),
    ).toEqual(['03-28T01:00', '03-29T00:30', '10-31T00:30', '11-01T01:30', '11-01T01:30']);
  });

  test('days of suspend and a restart give one run, a pause gives none, and runs never overlap', async () => {
    const { at, runs, run, claude, home, restart } = await project(one());
    const slow = hold();
    claude.add('Once.', { text: [slow, 'Twice.'] });
    await at('2027-01-01T12:00Z');
    await restart();
    for (const time of [
      '2027-01-09T12:00Z',
      '2027-01-09T12:01Z',
      '2027-01-09T06:00Z',
      '2027-01-09T12:02Z',
    ])
      await at(time);
    home.write(SCHEDULE, one('enabled: false'));
    await at('2027-01-12T12:00Z');
    await expect(run()).rejects.toThrow('paused');
    home.write(SCHEDULE, one());
    await at('2027-01-13T12:00Z');
    expect(runs()).toHaveLength(1);

    const second = at('2027-01-14T12:00Z');
    await expect.poll(() => claude.requests).toHaveLength(2);
    await at('2027-01-15T12:00Z');
    await expect(run()).rejects.toThrow('running already');
    slow.release();
    await second;
    expect(runs().map(({ reply }) => reply)).toEqual(['Twice.', 'Once.']);
  });

  test("a run waits for the user's turn, has a conversation of its own, and ends in a notification and a card", async () => {
    const bus = await startBus();
    const notifications = await mockService(
      bus,
      'org.freedesktop.Notifications',
      '/org/freedesktop/Notifications',
      {
        methods: {
          GetCapabilities: ['', 'as', 'ret = []'],
          Notify: ['susssasa{sv}i', 'u', 'ret = 1'],
        },
      },
    );
    const { ask, run, runs, claude, events, calls, parts } = await project(one(), { env: bus.env });
    const slow = hold();
    const turn = ask('My secret is plum.', { text: [slow, 'Noted.'] }, 'All tidy.');
    await expect.poll(() => claude.requests).toHaveLength(1);
    const running = run();
    await expect
      .poll(() => parts().database.db.prepare('SELECT count(*) FROM conversations').pluck().get())
      .toBe(2);
    expect([runs()[0].outcome, claude.requests.length]).toEqual(['running', 1]);
    slow.release();
    await Promise.all([turn, running]);

    expect(JSON.stringify(claude.requests[1])).not.toContain('plum');
    expect(events).toContainEqual({ type: 'routine', title: 'Tidy', text: 'All tidy.' });
    await expect.poll(notifications.log).toContain('"Tidy" "All tidy."');
    expect((await calls(call('list_routines', {})))[0].text).toContain('done: All tidy.');
    expect(
      parts()
        .usage.byDay(0)
        .map(({ routine }) => routine),
    ).toEqual([null, 'tidy']);
  });
});

test('a small model finds the tools of its profile that it is not shown', async () => {
  const { run, claude } = await project(one(''), {
    config: 'models:\n  claude: {provider: claude, small: true}',
  });
  claude.add({ calls: [call('find_tools', { query: 'commit' })] }, 'Done.');
  await run();
  expect(claude.requests[0].tools.map(({ name }) => name)).not.toContain('git_commit');
  expect(claude.results().at(-1).content).toContain('"name":"git_commit"');
});

describe('the budget', () => {
  test('a request that would not fit is not sent', async () => {
    const { run, claude } = await project(one('budget: 50'));
    expect([await run(), claude.requests]).toEqual([
      expect.objectContaining({
        outcome: 'budget',
        reply: 'It stopped, because it used up its limit of 50 tokens.',
      }),
      [],
    ]);
  });

  test('a reply gets what is left, is cut off if it takes more, and a call past the budget is not made', async () => {
    const { run, claude, home } = await project(one('budget: 2500'));
    claude.add(
      { text: ['word '.repeat(3000), hold()] },
      {
        calls: [call('write_file', { path: 'late.txt', content: '' })],
        usage: { input_tokens: 2600 },
      },
    );
    expect([(await run()).outcome, (await run()).outcome, home.has('app/late.txt')]).toEqual([
      'budget',
      'budget',
      false,
    ]);
    expect(claude.requests[0].max_tokens).toBeLessThan(2500);
  });
});

describe('profiles', () => {
  test('green-commit-only edits and commits in its folder, undoably, and runs nothing that the repository names', async () => {
    const { tries, home, dialogs, direct, parts } = await project(one(), {
      files: {
        'app/a.txt': 'old\n',
        'app/.gitattributes': '*.bin filter=x=y\n*.txt diff=conv\n',
        'app/b.bin': '1',
        'app/.env': 'KEY=1',
      },
    });
    const git = await makeRepository(home, 'app');
    const trap = `/usr/bin/touch ${home.path('escaped')}`;
    for (const hook of [
      'pre-commit',
      'post-commit',
      'reference-transaction',
      'post-index-change',
    ]) {
      home.write(`app/.git/hooks/${hook}`, `#!/bin/sh\n${trap}`);
      chmodSync(home.path(`app/.git/hooks/${hook}`), 0o755);
    }
    const keys = [
      'core.fsmonitor',
      'core.pager',
      'core.editor',
      'filter.x=y.clean',
      'filter.x=y.process',
      'diff.conv.textconv',
      'diff.external',
      'gpg.program',
    ];
    for (const [key, value] of [
      ...keys.map((name) => [name, trap]),
      ['commit.gpgSign', 'true'],
      ['core.worktree', home.dir],
    ])
      await git('config', key, value);
    home.write('app/b.bin', '2');
    home.write('app/.env', 'KEY=2');

    const results = await tries(
      call('edit_file', { path: 'a.txt', old: 'old', new: 'new' }),
      call('git_status', {}),
      call('git_diff', {}),
      call('git_add', { paths: ['b.bin'] }),
      call('git_add', { paths: ['a.txt', '.env', '--all'] }),
      call('git_commit', { message: '--amend' }),
      call('git_log', {}),
    );
    expect(results).toEqual(
      [
        'Saved',
        'M a.txt',
        '+new',
        'needs a git filter',
        'Staged a.txt.',
        'Committed',
        'Jarvis: --amend',
      ].map((text) => expect.stringContaining(text)),
    );
    expect([
      results[2].includes('KEY'),
      results[6].split('\n').length,
      home.has('escaped'),
      dialogs,
    ]).toEqual([false, 2, false, []]);
    expect(parts().activity.latest(1)).toMatchObject([{ source: 'routine', tool: 'git_log' }]);
    await direct('undo', { routine: parts().routines.latest(1)[0].name });
    expect(home.read('app/a.txt')).toBe('old\n');
  });

  test('a briefing reads notes, reminders and the calendar, and writes nothing', async () => {
    const files = {
      'app/due.md': 'The rent is due.',
      'cal.ics': 'BEGIN:VCALENDAR\nEND:VCALENDAR\n',
    };
    const { tries } = await project(one('tool_profile: blue-briefing'), {
      files,
      config: 'calendars: [~/cal.ics]',
    });
    const results = await tries(
      call('search_files', { query: 'rent' }),
      call('list_reminders', {}),
      call('read_calendar', {}),
      call('write_file', { path: 'b', content: '' }),
    );
    expect(
      results.map((text) => text.startsWith('refused')),
      results.join('\n'),
    ).toEqual([false, false, false, true]);
    expect(results[0]).toContain('due.md');
  });
});

test('creating or pausing a routine says it in words, asks, and keeps the comments, and so does a plain write', async () => {
  const path = `${WORKSPACE}/.kaizen/schedule.yml`;
  let agrees = true;
  const { calls, dialogs, home } = await startJarvis({
    files: { [path]: '# Mine\nversion: 1 # the format\nagents:\n' },
    answer: () => agrees,
  });
  await calls(
    call('save_routine', {
      name: 'due',
      instructions: 'Say what is due.',
      cron: '0 7 * * 1-5',
      profile: 'blue-briefing',
    }),
  );
  await calls(call('save_routine', { name: 'due', enabled: false }));
  const saved =
    '# Mine\nversion: 1 # the format\nagents:\n  due:\n    cadence: daily\n    cron: 0 7 * * 1-5\n    lane: blue\n    tool_profile: blue-briefing\n    enabled: false\n';
  expect([home.read(path), home.read(`${WORKSPACE}/.kaizen/blueprints/due.md`)]).toEqual([
    saved,
    'Say what is due.\n',
  ]);
  expect(dialogs.map(([{ detail }]) => detail)).toEqual([
    expect.stringContaining('Its instructions:\nSay what is due.'),
    expect.stringContaining('Weekdays at 7:00. It is paused.'),
  ]);

  agrees = false;
  const refused = await calls(
    call('write_file', { path: '.kaizen/schedule.yml', content: '' }),
    call('save_routine', { name: 'due', cron: 'often' }),
    call('save_routine', { name: 'x', project: '~' }),
  );
  expect([refused.map(({ status }) => status), home.read(path)]).toEqual([
    ['denied', 'error', 'error'],
    saved,
  ]);
});

test('a routine writes in a project under a hidden folder, and one that was paused while it waited does not run', async () => {
  const schedule = (second) =>
    `version: 1\nagents:\n  a: { cadence: daily }\n  b: { cadence: daily, blueprint: a, enabled: ${second} }\n`;
  const { parts, claude, home, calls } = await startJarvis({
    files: {
      [CONFIG]: 'projects: [~/.notes]',
      '.notes/.kaizen/schedule.yml': schedule(true),
      '.notes/.kaizen/blueprints/a.md': 'Write.',
    },
  });
  claude.add(
    () => (
      home.write('.notes/.kaizen/schedule.yml', schedule(false)),
      { calls: [call('write_file', { path: 'n.md', content: 'x' })] }
    ),
    'Done.',
  );
  for (const ms of [0, 2e8]) await parts().routines.check({ ms, zone: 'UTC' });
  expect([home.read('.notes/n.md'), parts().routines.latest(9).length]).toEqual(['x', 1]);

  await calls(call('save_routine', { name: 'b', project: '~/.notes', instructions: 'Read.' }));
  expect(['a', 'b-own'].map((name) => home.read(`.notes/.kaizen/blueprints/${name}.md`))).toEqual([
    'Write.',
    'Read.\n',
  ]);
});
