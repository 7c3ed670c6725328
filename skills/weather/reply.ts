import { Temporal } from 'temporal-polyfill';
import {
  combined,
  conditionsNow,
  conditionsOfDay,
  conditionsOfHours,
  type Conditions,
} from './conditions.ts';
import type { Forecast } from './open-meteo.ts';
import { nameOfDay, sayClock, sayDay, type Period } from './period.ts';
import type { Subject } from './requests.ts';
import { isRain, isSnow, isStorm, skyOf } from './sky.ts';

export interface WeatherQuestion {
  forecast: Forecast;
  today: Temporal.PlainDate;
  town: string;
  imperial: boolean;
  /** Left out, the question is about now and the rest of today. */
  period: Period | undefined;
  about: Subject | undefined;
}

/** From this chance in percent, rain is worth an umbrella. */
const LIKELY = 50;
const POSSIBLE = 20;
const CENTIMETRES_PER_INCH = 2.54;
const COAT_BELOW_CELSIUS = 10;
const JACKET_BELOW_CELSIUS = 17;
const SUNSCREEN_FROM_UV_INDEX = 3;

const isWet = ({ code, rainChance }: Conditions): boolean =>
  !isSnow(code) && (rainChance === undefined ? isRain(code) : rainChance >= LIKELY);

function saySnowfall(centimetres: number, imperial: boolean): string {
  const amount = Math.round(imperial ? centimetres / CENTIMETRES_PER_INCH : centimetres);
  const unit = imperial ? 'inch' : 'centimeter';
  const depth = amount.toLocaleString('en-GB', { style: 'unit', unit, unitDisplay: 'long' });
  return amount > 0 ? ` About ${depth} should fall in all.` : '';
}

/** Answers what was asked in a sentence or two. When the service lacks that figure, it tells the weather in general. */
export function replyTo(question: WeatherQuestion): string {
  const { forecast, today, town, period, about } = question;
  const days = period?.days ?? [0];
  const [first = 0] = days;
  const ofHours = period?.hours && conditionsOfHours(forecast, first, period.hours);
  const each = days.map((day) => ({ day, ...(ofHours ?? conditionsOfDay(forecast, day)) }));
  const label = period && (ofHours || !period.hours) ? period.label : sayDay(today, first);
  const [all, now] = [combined(each), conditionsNow(forecast)];
  const where = `in ${town} ${label}`;
  const daysWith = (test: (one: Conditions) => boolean): string =>
    new Intl.ListFormat('en').format(each.filter(test).map(({ day }) => sayDay(today, day)));
  const expected = (what: string, test: (one: Conditions) => boolean): string =>
    each.some(test)
      ? `Expect ${what} in ${town} ${days.length > 1 ? daysWith(test) : label}.`
      : `No ${what} ${what.endsWith('s') ? 'are' : 'is'} expected ${where}.`;
  const speed = (wind: number): string =>
    `${Math.round(wind)} ${question.imperial ? 'miles' : 'kilometres'} an hour`;

  switch (about) {
    case 'rain':
      if (!period && isRain(now.code)) return `It's raining in ${town} now.`;
      if (days.length > 1 || (all.rainChance ?? 0) < POSSIBLE) return expected('rain', isWet);
      return `${isSnow(all.code) ? 'Snow' : 'Rain'} is ${(all.rainChance ?? 0) >= LIKELY ? 'likely' : 'possible'} ${where}, with a chance of ${all.rainChance ?? 0}%.`;
    case 'snow': {
      const fall = days.reduce((sum, day) => sum + (forecast.daily.snowfall_sum[day] ?? 0), 0);
      // The service's totals are for whole days.
      const amount = ofHours ? '' : saySnowfall(fall, question.imperial);
      if (!period && isSnow(now.code)) return `It's snowing in ${town} now.${amount}`;
      return (
        expected('snow', ({ code }) => isSnow(code)) +
        (each.some(({ code }) => isSnow(code)) ? amount : '')
      );
    }
    case 'storm':
      return expected('thunderstorms', ({ code }) => isStorm(code));
    case 'temperature':
      return period
        ? `It will be ${degrees(all)} ${where}.`
        : `It's ${degrees(now)} in ${town} now, and ${degrees(all)} today.`;
    case 'clothes':
      return `${adviceOnClothes(all, question.imperial)} It will be ${degrees(all)} ${where}${each.some(isWet) ? ', and rain is likely' : ''}.`;
    case 'wind':
      if (!period) return `The wind in ${town} is ${speed(now.wind ?? 0)} now.`;
      if (all.wind !== undefined) return `The wind will reach ${speed(all.wind)} ${where}.`;
      break;
    case 'humidity':
      if (!period && now.humidity !== undefined)
        return `The humidity in ${town} is ${Math.round(now.humidity)}% now.`;
      if (all.humidity !== undefined)
        return `The humidity will be about ${Math.round(all.humidity)}% ${where}.`;
      break;
    case 'sun':
      if (all.uvIndex === undefined) break;
      return `The UV index reaches ${Math.round(all.uvIndex)} ${where}, so ${Math.round(all.uvIndex) >= SUNSCREEN_FROM_UV_INDEX ? 'wear sunscreen' : "you shouldn't need sunscreen"}.`;
    case 'sunrise':
    case 'sunset': {
      const at = forecast.daily[about][first];
      if (!at) return `The weather service has no ${about} for ${town} ${sayDay(today, first)}.`;
      const { hour, minute } = Temporal.PlainDateTime.from(at);
      return `The sun ${about === 'sunrise' ? 'rises' : 'sets'} at ${sayClock(hour, minute)} in ${town} ${sayDay(today, first)}.`;
    }
    case undefined:
      break;
  }
  if (!period) return `In ${town} it's ${degrees(now)} now, ${sky(now)}. Today: ${outlook(all)}.`;
  if (days.length === 1) return `In ${town} ${label}: ${outlook(all)}.`;
  if (days.length === 2)
    return `In ${town} ${each.map((one) => `${sayDay(today, one.day)}: ${outlook(one)}`).join('. And ')}.`;
  const falling = [
    each.some(isWet) ? `Rain is likely ${daysWith(isWet)}.` : 'No rain is expected.',
    ...(each.some(({ code }) => isSnow(code))
      ? [`Expect snow ${daysWith(({ code }) => isSnow(code))}.`]
      : []),
  ];
  return `It will be ${degrees(all)} ${where}. ${falling.join(' ')}`;
}

/** Gives a row for now and for each day, for the card and for the model. */
export function rowsOf({
  forecast,
  today,
  imperial,
  period,
}: WeatherQuestion): { name: string; detail: string }[] {
  const unit = (value?: number): string =>
    value === undefined ? '?' : `${Math.round(value)} °${imperial ? 'F' : 'C'}`;
  const now = conditionsNow(forecast);
  const days = [...forecast.daily.time.keys()].filter(
    (day) => day < 7 || period?.days.includes(day),
  );
  return [
    {
      name: 'Now',
      detail: `${skyOf(now.code)}, ${unit(now.high)}, wind ${Math.round(now.wind ?? 0)} ${imperial ? 'mph' : 'km/h'}`,
    },
    ...days.map((day) => {
      const { code, low, high, rainChance } = conditionsOfDay(forecast, day);
      const weekday = today.add({ days: day }).toLocaleString('en', { weekday: 'long' });
      return {
        name: ['Today', weekday][day] ?? nameOfDay(today, day),
        detail: `${skyOf(code)}, ${unit(low)} to ${unit(high)}${rainChance ? `, ${rainChance}% chance of rain` : ''}`,
      };
    }),
  ];
}

function sky({ code = 0 }: Conditions): string {
  // The first four codes are adjectives, such as "overcast", and the rest are nouns.
  return `${code <= 3 ? 'and' : 'with'} ${skyOf(code)}`;
}

function outlook(conditions: Conditions): string {
  const { code, rainChance = 0 } = conditions;
  const chance =
    rainChance >= POSSIBLE ? `, ${rainChance}% chance of ${isSnow(code) ? 'snow' : 'rain'}` : '';
  return `${skyOf(code)}, ${degrees(conditions)}${chance}`;
}

function degrees({ low, high }: Conditions): string {
  const ends = [low, high].flatMap((value) => (value === undefined ? [] : Math.round(value)));
  const said = [...new Set(ends)].map((value) => (value < 0 ? `minus ${-value}` : String(value)));
  return said.length === 0 ? 'an unknown temperature' : `${said.join(' to ')} degrees`;
}

function adviceOnClothes({ low = 0, high = low }: Conditions, imperial: boolean): string {
  const middle = (low + high) / 2;
  const celsius = imperial ? ((middle - 32) * 5) / 9 : middle;
  if (celsius < COAT_BELOW_CELSIUS) return 'Wear a warm coat.';
  return celsius < JACKET_BELOW_CELSIUS ? 'Take a light jacket.' : 'Light clothes will do.';
}
