import { expect, onTestFinished, test } from 'vitest';
import { environmentOf, listProcesses } from '../src/lib/processes/processes.ts';
import { startBus } from '../test/support/bus.ts';
import { call, hold } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { startJarvis } from '../test/support/jarvis.ts';
import { start } from '../test/support/processes.ts';
import { asSystemBus, mockLogind, mockService, startDunst } from '../test/support/services.ts';

const desktop = useDesktop('i3');

test.each(['gnome', 'freedesktop', 'xfce', 'mate', 'cinnamon'])(
  "%s's screen saver is asked",
  async (name) => {
    const bus = await startBus();
    const { parts } = await startJarvis({ env: bus.env });
    const states = [await parts().desktop.lock.state()];
    const saver = await mockService(bus, `org.${name}.ScreenSaver`, `/org/${name}/ScreenSaver`);
    for (const code of ['ret = False', 'ret = True', 'raise Exception()']) {
      await saver.define('GetActive', '', 'b', code);
      states.push(await parts().desktop.lock.state());
    }
    expect(states).toEqual(['unknown', 'unlocked', 'locked', 'unknown']);
  },
);

test('i3 is unlocked until a real locker runs, and another display is not locked by it', async () => {
  const [here, elsewhere] = await Promise.all([
    startJarvis({ env: desktop.env }),
    startJarvis({ env: { DISPLAY: ':999', XDG_CURRENT_DESKTOP: 'i3' } }),
  ]);
  const states = () =>
    Promise.all([here, elsewhere].map(({ parts }) => parts().desktop.lock.state()));
  const unlock = () => {
    for (const { name, pid } of listProcesses())
      if (name === 'i3lock' && environmentOf(pid)?.includes(`HOME=${here.home.dir}`))
        process.kill(pid);
  };
  onTestFinished(unlock);
  expect(await states()).toEqual(['unlocked', 'unlocked']);
  expect(await here.direct('lock_screen')).toBe('Locked.');
  expect(await states()).toEqual(['locked', 'unlocked']);
  unlock();
  await expect.poll(states).toEqual(['unlocked', 'unlocked']);
});

async function lockable(options) {
  const system = await startBus();
  const logind = await mockLogind(system);
  return {
    lock: (on = true) => logind.set('LockedHint', on),
    ...(await startJarvis({ ...options, env: { ...desktop.env, ...asSystemBus(system) } })),
  };
}

test('while locked, only harmless commands are answered, and no model is asked', async () => {
  const { lock, ask, direct, claude, parts } = await lockable({ files: { 'a.txt': 'private' } });
  await lock();
  expect((await ask('What is in a.txt?')).error).toBe('The screen is locked. Unlock it first.');
  for (const [name, input] of [['read_file', { path: '~/a.txt' }], ['list_reminders'], ['undo']])
    expect(await direct(name, input)).toBe('The screen is locked. Unlock it first.');
  await expect(parts().query({ type: 'memory', query: 'x' })).rejects.toThrow('locked');
  expect(await direct('start_timer', { duration: '1 hour' })).toMatch(/^Started/);
  expect(await direct('set_volume', { percent: 30 })).toBe('Volume 30%.');
  expect(claude.requests).toEqual([]);
});

test('a routine can be cancelled after the screen has locked', async () => {
  const { lock, claude, parts, home } = await lockable({ files: { 'app/a.txt': '' } });
  const request = { folder: home.path('app'), name: 'chore', task: 'Tidy up.' };
  claude.add({ text: ['Well.', hold()] });
  const running = parts().query({ type: 'run_routine', ...request });
  await expect.poll(() => claude.requests).toHaveLength(1);
  await lock();
  await parts().query({ type: 'cancel_routine', ...request });
  expect((await running).outcome).toBe('cancelled');
});

test('locking withdraws an open dialog and denies it', async () => {
  let question;
  const { lock, ask, claude, home } = await lockable({
    files: { 'a.txt': 'keep' },
    answer: (signal) => new Promise(() => (question = signal)),
  });
  const asking = ask('go', { calls: [call('delete_file', { path: '~/a.txt' })] });
  await expect.poll(() => question).toBeDefined();
  await lock();
  expect(await asking).toMatchObject({
    tools: [{ status: 'denied' }],
    error: 'The screen is locked. Unlock it first.',
  });
  expect(claude.requests).toHaveLength(1);
  expect([question.aborted, home.has('a.txt')]).toEqual([true, true]);
});

test('a reminder on a locked screen shows its content only after the unlock, and its notification snoozes it', async () => {
  const dunst = await startDunst(desktop);
  const { lock, direct, assistant, events } = await lockable();
  await direct('set_reminder', { text: 'Take the pills', when: 'in 1 second' });
  await lock();
  assistant().ringWhenDue();

  await expect.poll(dunst.bodies).toEqual(['You have a reminder.']);
  expect(JSON.stringify(events.filter(({ type }) => type === 'ring'))).not.toContain('pills');
  await lock(false);
  await expect.poll(dunst.bodies).toContain('Reminder: Take the pills.');
  const { id } = events.find(({ type }) => type === 'ring');
  expect(await direct('snooze', { id, duration: '1 hour' })).toBe('Snoozed for 1 hour.');
  expect(await direct('list_reminders')).toContain('Take the pills');
});

test.each([
  ['Do Not Disturb', ({ direct }) => direct('set_switch', { name: 'do_not_disturb', on: true })],
  [
    'a call',
    async () => {
      start('parec', ['-d', 'headset', '--client-name=call', '/dev/null'], {
        env: { ...desktop.env, PATH: process.env.PATH },
      });
      await expect.poll(() => desktop.tool('pactl', 'list', 'source-outputs')).toContain('"call"');
    },
  ],
])('during %s a timer sounds, and a reminder only notifies', async (_, begin) => {
  const dunst = await startDunst(desktop);
  const played = [];
  const jarvis = await startJarvis({
    env: desktop.env,
    audio: { play: async (sound) => played.push(sound), pace: () => undefined },
  });
  expect(await jarvis.parts().desktop.sound.microphoneIsTaken()).toBe(false);
  await begin(jarvis);
  jarvis.assistant().ringWhenDue();
  await jarvis.direct('set_reminder', { text: 'Stretch', when: 'in 1 second' });
  await expect.poll(dunst.bodies).toEqual(['Reminder: Stretch.']);
  expect([played, jarvis.events.filter(({ type }) => type === 'ring')]).toEqual([[], []]);

  await jarvis.direct('start_timer', { duration: '1 second', name: 'tea' });
  await expect.poll(() => played).not.toEqual([]);
  await expect.poll(dunst.bodies).toContain('Your tea timer is done.');
});
