import { expect } from 'vitest';
import { startBus } from '../../test/support/bus.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

toolTest(
  ['start_timer', 'pause_timer', 'change_timer', 'timer_status', 'resume_timer', 'cancel_timer'],
  'a timer is started, paused, changed, resumed and cancelled',
  async () => {
    const { use } = await startProduct();
    await use('start_timer', { duration: '2 hours', name: 'roast' });
    await use('pause_timer');
    await use('change_timer', { how: 'set', duration: '45 minutes' });
    expect(await use('timer_status')).toBe('The roast timer is paused with 45 minutes left.');
    await use('resume_timer');
    expect(await use('timer_status')).toMatch(/^(?!.*paused).*roast.*minutes/);
    await use('cancel_timer');
    expect(await use('timer_status')).toBe('No timer is set.');
  },
);

toolTest(
  ['set_alarm', 'set_reminder', 'list_reminders', 'move_reminder', 'cancel_reminder'],
  'an alarm and a reminder are set and listed, and one is cancelled and one moved',
  async () => {
    const { use } = await startProduct();
    await use('set_alarm', { when: 'every weekday at 6:30' });
    await use('set_reminder', { text: 'Call the dentist', when: 'tomorrow at noon' });
    expect((await use('list_reminders')).split('\n').sort()).toEqual([
      expect.stringMatching(/^alarm.*every weekday.*6:30 AM/),
      expect.stringMatching(/^reminder "Call the dentist".*12:00 PM/),
    ]);
    await use('cancel_reminder', { name: 'dentist' });
    await use('move_reminder', { to: '7:15' });
    expect(await use('list_reminders')).toMatch(/^alarm[^\n]*7:15 AM, starting [^\n]+$/);
  },
);

toolTest(['snooze'], 'a timer that has rung is set again', async () => {
  const bus = await startBus();
  const { use, home } = await startProduct({ env: bus.env });
  const daemon = home.spawn(['daemon']);
  await bus.reaches('idle');
  await use('start_timer', { duration: '1 second', name: 'tea' });
  await expect.poll(() => daemon.stderr).toContain('tea timer is done');
  await use('snooze', { duration: '1 hour' });
  expect(await use('timer_status')).toMatch(/tea timer.*(hour|minutes)/);
});

toolTest(['time_until'], 'the days until a date are counted', async () => {
  const { use } = await startProduct();
  expect(await use('time_until', { when: '14 May 2040' })).toMatch(
    /^It's \d+ days until Monday 14 May 2040/,
  );
});

toolTest(['clock'], 'the date in another zone is told', async () => {
  const { use } = await startProduct();
  const timeZone = 'Pacific/Kiritimati';
  const weekday = () => new Date().toLocaleDateString('en-US', { timeZone, weekday: 'long' });
  const before = weekday();
  const told = await use('clock', { tell: 'date', zone: timeZone });
  // Midnight may have passed there meanwhile.
  expect(told).toMatch(new RegExp(`^It's (${before}|${weekday()}) \\d+ \\w+\\.$`));
});
