import { expect, test } from 'vitest';
import { calculate } from '../../skills/calculate/calculator.ts';
import calculateExamples from '../../skills/calculate/examples.ts';
import { newTimes } from '../../skills/calendar/event-times.ts';
import calendarExamples from '../../skills/calendar/examples.ts';
import { secondsIn } from '../../skills/time/entries.ts';
import timeExamples from '../../skills/time/examples.ts';
import { dayOf, periodOf } from '../../src/services/time/periods.ts';
import weatherExamples from '../../skills/weather/examples.ts';
import { periodOf as weatherPeriodOf } from '../../skills/weather/period.ts';
import { time } from '../../src/skills/api.ts';

const NOW = { ms: Date.parse('2026-03-03T10:00:00Z'), zone: 'UTC' };
// In the daytime, an alarm for a bare "7:15" gets a question.
const EVENING = { ...NOW, ms: Date.parse('2026-03-03T21:30:00Z') };
const TODAY = time.localOf(NOW.ms, NOW.zone).toPlainDate();

const due = (text) => time.parseWhen({ text, kind: 'reminder' }, NOW);
const alarmDue = (text) => time.parseWhen({ text, kind: 'alarm' }, EVENING);
const period = (text) => periodOf(text, NOW);
const dayOrTime = (text) =>
  time.takeTimes(time.standardSpelling(text)).clocks.length > 0 ? due(text) : dayOf(text, NOW);

test.each([
  ['calculate', 'expression', calculate],
  ['start_timer', 'duration', secondsIn],
  ['change_timer', 'duration', secondsIn],
  ['snooze', 'duration', secondsIn],
  ['set_alarm', 'when', alarmDue],
  ['set_reminder', 'when', due],
  ['list_reminders', 'when', period],
  ['cancel_reminder', 'when', period],
  ['read_calendar', 'when', period],
  ['add_event', 'when', (text) => newTimes('', text, undefined, 1, NOW)],
  ['clock', 'when', dayOrTime],
  ['time_until', 'when', dayOrTime],
  ['weather', 'when', (text) => weatherPeriodOf(text, TODAY, NOW)],
])('%s can read the %s of each of its examples', (name, key, read) => {
  const values = [...calculateExamples, ...calendarExamples, ...timeExamples, ...weatherExamples]
    .filter(({ tool }) => tool === name)
    .flatMap(({ requests }) => Object.values(requests))
    .flatMap((input) => input[key] ?? []);
  const refusals = values.flatMap((value) => {
    try {
      read(value);
      return [];
    } catch (error) {
      return `${value}: ${error.message}`;
    }
  });
  expect(values).not.toEqual([]);
  expect(refusals).toEqual([]);
});
