import type { Card, Sky } from '../../src/skills/api.ts';
import { conditionsOfDay } from './conditions.ts';
import type { WeatherQuestion } from './reply.ts';
import { isRain, isSnow, isStorm, skyOf } from './sky.ts';

const DAYS = 7;

/** Chooses the picture for one of the WMO's weather codes. */
function pictureOf(code: number | undefined): Sky {
  if (code === undefined || code === 3) return 'cloudy';
  if (isStorm(code)) return 'storm';
  if (isSnow(code)) return 'snow';
  if (isRain(code)) return code <= 57 ? 'drizzle' : 'rain';
  if (code <= 1) return 'clear';
  return code === 2 ? 'fair' : 'fog';
}

const rounded = (value: number | undefined): number | undefined =>
  value === undefined ? undefined : Math.round(value);

/** The card has a week of days. It starts today, unless that would leave out the days that were asked about. */
export function weatherCard(question: WeatherQuestion, title: string, place: string): Card {
  const { forecast, today, imperial, period } = question;
  const { temperature_2m: degrees, weather_code: code, wind_speed_10m: wind } = forecast.current;
  const asked = period?.days ?? [];
  const first = asked.every((day) => day < DAYS) ? 0 : Math.min(...asked);
  const days = [...forecast.daily.time.keys()].slice(first, first + DAYS).map((day) => {
    const conditions = conditionsOfDay(forecast, day);
    const date = today.add({ days: day });
    const weekday = date.toLocaleString('en', { weekday: 'short' });
    return {
      name: first > 0 ? `${weekday} ${date.day}` : day === 0 ? 'Today' : weekday,
      sky: pictureOf(conditions.code),
      words: skyOf(conditions.code),
      low: rounded(conditions.low),
      high: rounded(conditions.high),
      rainChance: conditions.rainChance,
      isAsked: asked.includes(day),
    };
  });
  return {
    kind: 'weather',
    title,
    place,
    source: 'Open-Meteo.com',
    unit: imperial ? 'F' : 'C',
    now: {
      sky: pictureOf(code),
      words: skyOf(code),
      degrees: Math.round(degrees),
      wind: `${Math.round(wind)} ${imperial ? 'mph' : 'km/h'}`,
    },
    days,
  };
}
