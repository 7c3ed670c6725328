import { expect, test } from 'vitest';
import { startJarvis } from '../support/jarvis.ts';

test('named timers are started, changed, paused, resumed and cancelled, across a restart', async () => {
  const { direct, restart, cards } = await startJarvis();
  expect(await direct('start_timer', { duration: 'two hours and a half', name: 'Roast' })).toMatch(
    /^Started a Roast timer for 2 hours and 30 minutes\. .*start it with "jarvis"/,
  );
  await direct('start_timer', { duration: 'twenty minutes' });
  expect(await direct('pause_timer')).toBe('Which one: the 20 minute timer or the Roast timer?');
  await direct('pause_timer', { name: 'roast' });
  await direct('change_timer', { name: 'roast', how: 'set', duration: '1 hour' });
  await direct('change_timer', { name: 'roast', how: 'remove', duration: '15 minutes' });
  expect(await direct('change_timer', { name: 'roast', how: 'remove', duration: '1 hour' })).toBe(
    'It has only 45 minutes left.',
  );
  await restart();

  expect(await direct('timer_status', { name: 'roast' })).toBe(
    'The Roast timer is paused with 45 minutes left.',
  );
  expect(cards().at(-1).entries).toMatchObject([
    { name: '20 minute timer', endsAt: expect.any(Number) },
    { leftMs: 2_700_000 },
  ]);
  expect(await direct('resume_timer')).toBe('Resumed, with 45 minutes left.');
  expect(await direct('cancel_timer', { name: 'twenty minutes' })).toBe(
    'Cancelled the 20 minute timer.',
  );
  expect(await direct('cancel_timer', { name: '30 minutes' })).toMatch(/^No timer has.*Roast/);
  await direct('cancel_timer', { all: true });
  expect(await direct('timer_status')).toBe('No timer is set.');
  expect(await direct('start_timer', { duration: '600' })).toMatch(/Give its unit/);
});

test("the button of a timer's card acts on that very timer, and on no later one of the same name", async () => {
  const { direct, cards } = await startJarvis();
  await direct('start_timer', { duration: '5 minutes', name: 'tea' });
  const [{ id }] = cards().at(-1).entries;
  expect(await direct('cancel_timer', { id })).toBe('Cancelled the tea timer.');
  expect(cards().at(-1).entries).toEqual([]);
  await direct('start_timer', { duration: '5 minutes', name: 'tea' });

  for (const tool of ['pause_timer', 'resume_timer', 'cancel_timer'])
    expect(await direct(tool, { id })).toBe('That timer has already ended.');
  expect(await direct('change_timer', { id, how: 'add', duration: '1 minute' })).toBe(
    'That timer has already ended.',
  );
});

test('a reminder keeps its two times and its last day, and an unclear time sets nothing', async () => {
  const { direct, restart } = await startJarvis();
  expect(await direct('set_reminder', { text: 'Bins', when: 'tomorrow at 8' })).toBe(
    'Is that 8 in the morning or the evening?',
  );
  await direct('set_reminder', { text: 'Pills', when: 'daily for 7 days at 8 am and 8 pm' });
  await restart();
  const listed = await direct('list_reminders');
  expect(listed).toMatch(/Pills.* every day at 8:00 AM and 8:00 PM until /);
  expect(listed).not.toContain('Bins');
});

test('alarms and reminders are set from phrases, listed and cancelled', async () => {
  const { direct } = await startJarvis({ env: { TZ: 'Europe/Berlin' } });
  expect(await direct('set_alarm', { when: 'every weekday at 6:30' })).toMatch(
    /^Alarm set for every weekday at 6:30 AM, starting /,
  );
  await direct('set_reminder', {
    text: 'Call the dentist',
    when: 'tomorrow at noon',
    zone: 'Europe/London',
  });
  expect(await direct('list_reminders')).toMatch(/"Call the dentist" for .* at 1:00 PM/);
  expect(await direct('cancel_reminder', { name: 'dentist' })).toMatch(
    /^Cancelled the reminder "Call/,
  );
  expect(await direct('cancel_reminder', { name: '6:30 pm alarm' })).toMatch(/^You have no/);
  expect(await direct('cancel_reminder', { name: '6:30 a.m.' })).toMatch(
    /^Cancelled the alarm for .*6:30 AM/,
  );
  expect(await direct('set_alarm', { when: 'at 7', zone: 'Mars/Olympus' })).toMatch(
    /Mars\/Olympus/i,
  );
});

test('alarms and reminders are listed, moved and cancelled by their subject or their time', async () => {
  const { direct } = await startJarvis({ env: { TZ: 'Europe/Berlin' } });
  await direct('set_alarm', { when: '5 March 2040 at 7 am' });
  await direct('set_alarm', { when: '6 March 2040 at 8 pm' });
  await direct('set_reminder', { text: 'call the dentist', when: '5 March 2040 at 3 pm' });
  const alarms = () => direct('list_reminders', { kind: 'alarm' });
  const before = await alarms();

  expect(await direct('cancel_reminder', { kind: 'alarm' })).toMatch(
    /^Which one: .*7:00 AM or .*8:00 PM\?$/,
  );
  expect(await direct('move_reminder', { kind: 'alarm', to: '9' })).toMatch(/^Which one/);
  expect(await direct('cancel_reminder', { kind: 'alarm', name: 'dentist' })).toBe(
    'You have no alarms for "dentist".',
  );
  expect(await alarms()).toBe(before);
  expect(await direct('list_reminders', { kind: 'alarm', when: '6 March 2040' })).toMatch(
    /^You have 1 alarm.*8:00 PM\.$/,
  );
  expect(await direct('list_reminders', { kind: 'alarm', name: 'lined' })).toMatch(
    /^I didn't find one with that name\. You have 2 alarms/,
  );
  expect(await direct('list_reminders', { kind: 'reminder', when: 'tomorrow' })).toBe(
    'You have no reminders tomorrow.',
  );

  expect(await direct('move_reminder', { when: "8 o'clock", to: '8:30' })).toMatch(
    /6 March 2040 at 8:30 PM\.$/,
  );
  expect(await direct('move_reminder', { when: '7 am', to: '20 minutes earlier' })).toMatch(
    /5 March 2040 at 6:40 AM\.$/,
  );
  expect(await direct('move_reminder', { name: 'dentist', to: '9 March 2040' })).toMatch(
    /9 March 2040 at 3:00 PM\.$/,
  );
  await direct('undo');
  expect(await direct('cancel_reminder', { kind: 'alarm', all: true })).toBe('Cancelled 2 alarms.');
  expect(await direct('list_reminders')).toMatch(
    /^You have the reminder "call the dentist" for .*5 March 2040 at 3:00 PM\.$/,
  );
});

test('a series keeps repeating when it is moved, and a request about one day leaves it alone', async () => {
  const { direct } = await startJarvis();
  await direct('set_alarm', { when: 'every day at 7 am' });
  expect(await direct('move_reminder', { to: '7:30' })).toMatch(/every day at 7:30 AM, starting/);
  for (const [tool, input] of [
    ['cancel_reminder', { when: 'tomorrow' }],
    ['move_reminder', { to: 'tomorrow at 9' }],
  ])
    expect(await direct(tool, input)).toContain("I can't change just one day");
  expect(await direct('list_reminders', { when: '5 March 2040' })).toMatch(/every day.*7:30 AM/);
});

test('a series with two times a day is not moved, nor cancelled by one of its times', async () => {
  const { direct } = await startJarvis();
  await direct('set_reminder', { text: 'pills', when: 'every day at 8 am and 8 pm' });
  expect(await direct('move_reminder', { to: '9 am' })).toContain('several times a day');
  expect(await direct('cancel_reminder', { when: "8 o'clock" })).toContain('several times a day');
  expect(await direct('cancel_reminder', { name: 'pills' })).toMatch(/^Cancelled/);
});

test('the clock tells the time in a place, the weekday of a date, and the days until one', async () => {
  const { direct } = await startJarvis({ env: { TZ: 'UTC' } });
  expect(await direct('clock', { tell: 'difference', place: 'Mumbai' })).toMatch(
    /in Mumbai, which is 5 hours and 30 minutes ahead\.$/,
  );
  expect(await direct('clock', { tell: 'time', place: 'Japan', when: '3 pm' })).toMatch(
    /^At 3:00 PM here, it's 12:00 AM on \w+ in Japan\.$/,
  );
  expect(await direct('clock', { tell: 'time', place: 'the USA' })).toMatch(/Which city.*New York/);
  expect(await direct('clock', { tell: 'time', place: 'Narnia' })).toMatch(/^I don't know/);
  expect(await direct('clock', { tell: 'date', when: '14 May 2040' })).toBe(
    "That's Monday 14 May 2040.",
  );
  expect(await direct('time_until', { when: 'in 3 days' })).toMatch(/^It's 3 days until/);
  expect(await direct('time_until', { when: 'Christmas' })).toContain('25 December');
});

test('two times in one request are two alarms, and an undo counts what it put back', async () => {
  const { direct } = await startJarvis();
  expect(await direct('list_reminders', { kind: 'alarm' })).toBe('You have no alarms.');
  expect(await direct('set_alarm', { when: '5 March 2040 at 6 and 6:30 am' })).toMatch(
    /^Alarms set for Monday 5 March 2040 at 6:00 AM and 6:30 AM\./,
  );
  expect(await direct('set_alarm', { when: 'tomorrow at 11 and 1 pm' })).toMatch(
    /^Alarms set for tomorrow at 11:00 AM and 1:00 PM\./,
  );
  expect(await direct('cancel_reminder', { when: '6:30 am' })).toMatch(/^Cancelled the alarm/);
  expect(await direct('cancel_reminder', { all: true })).toBe('Cancelled 3 alarms.');
  expect(await direct('undo')).toBe('Put 3 alarms back.');
  expect(await direct('start_timer', { duration: '3 minutes', name: 'egg' })).toMatch(
    /^Started an egg timer/,
  );
});
