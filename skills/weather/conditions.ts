import type { Forecast } from './open-meteo.ts';

/** These are the conditions over a day or some hours. What the service didn't give is left out. */
export interface Conditions {
  /** This is the WMO's code of the worst weather in that time. */
  code?: number;
  low?: number;
  high?: number;
  rainChance?: number;
  wind?: number;
  humidity?: number;
  uvIndex?: number;
}

export function conditionsNow({ current }: Forecast): Conditions {
  return {
    code: current.weather_code,
    low: current.temperature_2m,
    high: current.temperature_2m,
    wind: current.wind_speed_10m,
    humidity: current.relative_humidity_2m ?? undefined,
  };
}

export function conditionsOfDay({ daily }: Forecast, day: number): Conditions {
  return {
    code: daily.weather_code[day] ?? undefined,
    low: daily.temperature_2m_min[day] ?? undefined,
    high: daily.temperature_2m_max[day] ?? undefined,
    rainChance: daily.precipitation_probability_max[day] ?? undefined,
    wind: daily.wind_speed_10m_max[day] ?? undefined,
    humidity: daily.relative_humidity_2m_mean[day] ?? undefined,
    uvIndex: daily.uv_index_max[day] ?? undefined,
  };
}

/** Gives nothing when the service has no figures for those hours. */
export function conditionsOfHours(
  forecast: Forecast,
  day: number,
  [from, to]: [number, number],
): Conditions | undefined {
  const { hourly, daily } = forecast;
  const midnight = hourly.time.indexOf(`${daily.time[day] ?? ''}T00:00`);
  if (midnight < 0) return undefined;
  return {
    ...combined(
      hourly.time.slice(midnight + from, midnight + to).map((_, hour) => {
        const at = midnight + from + hour;
        return {
          code: hourly.weather_code[at] ?? undefined,
          low: hourly.temperature_2m[at] ?? undefined,
          high: hourly.temperature_2m[at] ?? undefined,
          rainChance: hourly.precipitation_probability[at] ?? undefined,
          wind: hourly.wind_speed_10m[at] ?? undefined,
          humidity: hourly.relative_humidity_2m[at] ?? undefined,
        };
      }),
    ),
    uvIndex: conditionsOfDay(forecast, day).uvIndex,
  };
}

/** Gives the extremes of several times. */
export function combined(all: Conditions[]): Conditions {
  const extreme = (key: keyof Conditions, pick = Math.max): number | undefined => {
    const values = all.flatMap((one) => one[key] ?? []);
    return values.length > 0 ? pick(...values) : undefined;
  };
  return {
    code: extreme('code'),
    low: extreme('low', Math.min),
    high: extreme('high'),
    rainChance: extreme('rainChance'),
    wind: extreme('wind'),
    humidity: extreme('humidity'),
    uvIndex: extreme('uvIndex'),
  };
}
