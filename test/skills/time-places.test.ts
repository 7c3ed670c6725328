import { expect, test } from 'vitest';
import { zonesOf } from '../../skills/time/places.ts';

const zones = (place) => zonesOf(place, Date.parse('2027-01-15T12:00Z'));

test.each([
  ['Seattle', 'America/Los_Angeles'],
  ['são paulo', 'America/Sao_Paulo'],
  ['Bangalore', 'Asia/Kolkata'],
  ['London', 'Europe/London'],
  ['London, Ontario', 'America/Toronto'],
  ['Portland Maine', 'America/New_York'],
  ['New York', 'America/New_York'],
  ['Washington DC', 'America/New_York'],
  ['California', 'America/Los_Angeles'],
  ['Hawaii', 'Pacific/Honolulu'],
  ['Spain', 'Europe/Madrid'],
  ['China', 'Asia/Shanghai'],
  ['the UK', 'Europe/London'],
  ['Pacific standard time', 'America/Los_Angeles'],
  ['eastern, USA', 'America/New_York'],
  ['Europe/Vienna', 'Europe/Vienna'],
])('%s has the time of %s', (place, zone) => {
  expect(zones(place)).toMatchObject([{ zone }]);
});

test.each(['America', 'Canada', 'Australia', 'Russia', 'Brazil', 'Mexico', 'Indonesia'])(
  '%s has several times',
  (place) => {
    expect(zones(place).length).toBeGreaterThan(1);
  },
);
