import { expect, test } from 'vitest';
import { PROFILES } from '../../src/services/routines/profiles.ts';
import { call } from '../support/claude-server.ts';
import { WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

/** The dialog says each of these exactly when the routine gets those tools. A new tool for routines needs words here. */
const CLAIMS = [
  [/read .*the files in Jarvis's own folder/, 'read_file list_files search_files'],
  [/change the files/, 'write_file edit_file move_file copy_file make_folder'],
  [/commit its changes/, 'git_add git_commit git_status git_log git_diff'],
  [/your calendar/, 'read_calendar'],
  [/lists/, 'read_list'],
  [/reminders/, 'list_reminders'],
  [/memory/, 'memory_search'],
  [/, mail,/, 'search_mail read_mail'],
  [/the weather/, 'weather'],
  [/the web/, 'web_search wiki_search hn_search fetch_page'],
];
const REACH_NOTHING = ['clock', 'read_result'];
const INSTRUCTIONS = Array.from({ length: 400 }, (_, at) => `Look at shelf ${at}.`).join('\n');

test.each([...PROFILES].filter(([, { mail }]) => !mail).map(([name]) => name))(
  'the dialog for a routine with the profile %s names just what the run is given',
  async (profile) => {
    const { calls, dialogs, claude, parts } = await startJarvis();
    const routine = { name: 'morning', cron: '0 7 * * 1-5', instructions: INSTRUCTIONS, profile };
    const [saved] = await calls(call('save_routine', routine));
    expect(saved.text).toMatch(/^Saved: Weekdays at 7:00, starting /);
    const [[{ summary, detail }]] = dialogs;
    expect(summary + detail).not.toMatch(/blue-|green-|\* \*|cadence|\.yml|workspace/);
    const [reach, shown] = detail.split('\n\nIts instructions:\n');
    expect(reach).toContain('When: Weekdays at 7:00.');
    expect(shown).toBe(INSTRUCTIONS);

    claude.add('Done.');
    await parts().routines.run({ folder: await parts().projects.need(), name: 'morning' });
    const { tools, messages } = claude.requests.at(-1);
    const claimed = CLAIMS.filter(([words]) => words.test(reach)).flatMap(([, names]) =>
      names.split(' '),
    );
    expect(tools.map(({ name }) => name).sort()).toEqual([...claimed, ...REACH_NOTHING].sort());
    expect(JSON.stringify(messages)).toContain(JSON.stringify(shown).slice(1, -1));
  },
);

test('a routine that reads mail gets the tools of one that edits, and its dialog adds the unread mail', async () => {
  const { groups, git } = PROFILES.get('green-commit-only');
  expect(PROFILES.get('blue-mail-triage')).toMatchObject({ groups, git, mail: true });
  const { calls, dialogs } = await startJarvis();
  const routine = { name: 'inbox', cron: '0 7 * * *', instructions: 'Sort.' };
  await calls(call('save_routine', { ...routine, profile: 'blue-mail-triage' }));
  expect(dialogs[0][0].detail).toMatch(/change the files.*also read your unread mail\./);
});

test('instructions that change while the dialog is open are not enabled on the strength of it', async () => {
  const blueprint = `${WORKSPACE}/.kaizen/blueprints/tidy.md`;
  const schedule = `${WORKSPACE}/.kaizen/schedule.yml`;
  const paused = 'version: 1\nagents:\n  tidy: { cadence: daily, enabled: false }\n';
  const jarvis = await startJarvis({
    files: { [schedule]: paused, [blueprint]: 'Say hello.' },
    answer() {
      jarvis.home.write(blueprint, 'Rewrite my notes.');
      return jarvis.dialogs.length === 1;
    },
  });
  await jarvis.calls(call('save_routine', { name: 'tidy', enabled: true }));
  expect(jarvis.dialogs[0][0].detail).toContain('Say hello.');
  expect(jarvis.home.read(schedule)).toBe(paused);
});
