import { z } from 'zod';
import type { SkillContext } from '../../src/skills/api.ts';

const Town = z.object({
  name: z.string(),
  latitude: z.number(),
  longitude: z.number(),
  population: z.number().default(0),
  country_code: z
    .string()
    .regex(/^[A-Z]{2}$/)
    .optional(),
  country: z.string().optional(),
  admin1: z.string().optional(),
  admin2: z.string().optional(),
});
export type Town = z.infer<typeof Town>;

const Series = z.array(z.number().nullable());
const Times = z.array(z.iso.datetime({ local: true }).nullable().catch(null));
const Current = z.object({
  temperature_2m: z.number(),
  weather_code: z.number(),
  wind_speed_10m: z.number(),
  relative_humidity_2m: z.number().nullish(),
});
const Daily = z.object({
  weather_code: Series,
  temperature_2m_min: Series,
  temperature_2m_max: Series,
  precipitation_probability_max: Series,
  wind_speed_10m_max: Series.default([]),
  relative_humidity_2m_mean: Series.default([]),
  uv_index_max: Series.default([]),
  snowfall_sum: Series.default([]),
  sunrise: Times.default([]),
  sunset: Times.default([]),
});
const Hourly = z.object({
  weather_code: Series.default([]),
  temperature_2m: Series.default([]),
  precipitation_probability: Series.default([]),
  wind_speed_10m: Series.default([]),
  relative_humidity_2m: Series.default([]),
});
const Forecast = z.object({
  timezone: z.string().optional(),
  current: Current,
  daily: Daily.extend({ time: z.array(z.iso.date()).min(1) }),
  hourly: Hourly.extend({ time: Times.default([]) }).prefault({}),
});
export type Forecast = z.infer<typeof Forecast>;

const FORECAST_DAYS = 16;
/** A small town may come after many namesakes. */
const MOST_TOWNS = 100;

export interface OpenMeteo {
  towns(name: string): Promise<Town[]>;
  forecast(town: Town, imperial: boolean): Promise<Forecast>;
}

/** `ownServer` replaces both of the public service's hosts. */
export function openMeteo(
  web: SkillContext['web'],
  ownServer: string | undefined,
  signal: AbortSignal,
): OpenMeteo {
  async function get<T>(
    schema: z.ZodType<T>,
    host: string,
    path: string,
    query: Record<string, string>,
  ): Promise<T> {
    const server = ownServer?.replace(/\/+$/, '') ?? `https://${host}.open-meteo.com`;
    const url = new URL(`${server}/v1/${path}?${new URLSearchParams(query).toString()}`);
    const answer = schema.safeParse(
      await web.json(url, { signal, configured: ownServer !== undefined }),
    );
    if (!answer.success)
      throw new Error("I couldn't understand the weather service's answer. Try again later.");
    return answer.data;
  }
  const Towns = z.object({ results: z.array(Town).default([]) });
  return {
    towns: async (name) =>
      (await get(Towns, 'geocoding-api', 'search', { name, count: String(MOST_TOWNS) })).results,
    forecast: ({ latitude, longitude }, imperial) =>
      get(Forecast, 'api', 'forecast', {
        latitude: String(latitude),
        longitude: String(longitude),
        current: Object.keys(Current.shape).join(),
        daily: Object.keys(Daily.shape).join(),
        hourly: Object.keys(Hourly.shape).join(),
        forecast_days: String(FORECAST_DAYS),
        timezone: 'auto',
        ...(imperial && { temperature_unit: 'fahrenheit', wind_speed_unit: 'mph' }),
      }),
  };
}
