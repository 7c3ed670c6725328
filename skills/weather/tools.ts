import { z } from 'zod';
import { action, defineTool, fold, type Skill, type SkillContext } from '../../src/skills/api.ts';
import { settingsOf } from '../../src/skills/declaration-api.ts';
import declaration from './declaration.ts';
import { skyOf } from './sky.ts';

const Places = z.object({
  results: z
    .array(
      z.object({
        name: z.string(),
        latitude: z.number(),
        longitude: z.number(),
        country_code: z
          .string()
          .regex(/^[A-Z]{2}$/)
          .optional(),
        country: z.string().optional(),
        admin1: z.string().optional(),
      }),
    )
    .default([]),
});
type Place = z.infer<typeof Places>['results'][number];

const Series = z.array(z.number().nullable());
const Forecast = z.object({
  current: z.object({
    temperature_2m: z.number(),
    weather_code: z.number(),
    wind_speed_10m: z.number(),
  }),
  daily: z.object({
    time: z.array(z.iso.date()),
    weather_code: Series,
    temperature_2m_min: Series,
    temperature_2m_max: Series,
    precipitation_probability_max: Series,
  }),
});

/** So short a name may be taken from the calendar or a file with no dialog. */
const TOWN = /^([\p{L}.'’-]{1,20}(,? |,|$)){1,3}$/u;

const weather: Skill = (context) => [
  defineTool({
    name: 'weather',
    inRoutines: 'briefing',
    description: "The weather now and for seven days. Leave out the place for the user's home.",
    input: z.object({
      place: z.string().max(100).optional().describe('Such as "Paris" or "Paris, Texas"'),
    }),
    permission: 'network',
    timeoutMs: 45_000,
    prepare(input) {
      const { place: home, units } = settingsOf(declaration, context.settings).weather;
      const wanted = input.place?.trim() || home;
      if (!wanted)
        throw new Error('Ask the user where. They can also set weather.place in config.yaml.');
      const lookUp = action(`Look up the weather in ${wanted}`, async ({ signal }) => {
        const place = await locate(wanted, context, signal);
        const imperial = units
          ? units === 'imperial'
          : /_US\b/.test(context.desktop.programs.env.LANG ?? '') && place.country_code === 'US';
        const { current, daily } = await ask(Forecast, 'api', 'forecast', context, signal, {
          latitude: String(place.latitude),
          longitude: String(place.longitude),
          current: 'temperature_2m,weather_code,wind_speed_10m',
          daily: 'weather_code,temperature_2m_min,temperature_2m_max,precipitation_probability_max',
          timezone: 'auto',
          ...(imperial && { temperature_unit: 'fahrenheit', wind_speed_unit: 'mph' }),
        });
        const degrees = (value?: number | null): string =>
          typeof value === 'number' ? `${Math.round(value)} °${imperial ? 'F' : 'C'}` : '?';
        const rain = (chance?: number | null): string =>
          chance ? `, ${chance}% chance of rain` : '';
        const entries = [
          {
            name: 'Now',
            detail: `${skyOf(current.weather_code)}, ${degrees(current.temperature_2m)}, wind ${Math.round(current.wind_speed_10m)} ${imperial ? 'mph' : 'km/h'}`,
          },
          ...daily.time.map((day, at) => ({
            name:
              at === 0
                ? 'Today'
                : new Date(day).toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' }),
            detail: `${skyOf(daily.weather_code[at])}, ${degrees(daily.temperature_2m_min[at])} to ${degrees(daily.temperature_2m_max[at])}${rain(daily.precipitation_probability_max[at])}`,
          })),
        ];
        const country = new Intl.DisplayNames('en', { type: 'region' }).of(
          place.country_code ?? 'ZZ',
        );
        return {
          text: [
            `The place found is in ${String(country)}.`,
            ...entries.map(({ name, detail }) => `${name}: ${detail}`),
          ].join('\n'),
          // The text has the service's numbers and none of its words.
          trusted: true,
          card: {
            kind: 'list',
            title: `${[place.name, place.admin1].filter(Boolean).join(', ')} (Open-Meteo.com)`,
            entries,
            more: 0,
          },
        };
      });
      const mayBeSecret = wanted !== home && !TOWN.test(wanted);
      return { ...lookUp, effects: mayBeSecret ? [{ kind: 'query', text: wanted }] : [] };
    },
  }),
];

/** The service finds a bare name only, so a region or a country picks among its answers. */
async function locate(wanted: string, context: SkillContext, signal: AbortSignal): Promise<Place> {
  const [name = '', region = ''] = wanted.split(',').map((part) => part.trim());
  const { results } = await ask(Places, 'geocoding-api', 'search', context, signal, { name });
  const isIn = ({ admin1, country, country_code: code }: Place): boolean =>
    [admin1, country, code].some((part) => fold(part ?? '') === fold(region));
  const place = (region ? results.find(isIn) : undefined) ?? results[0];
  if (!place) throw new Error('The weather service knows no such place.');
  return place;
}

async function ask<T>(
  schema: z.ZodType<T>,
  host: string,
  path: string,
  { web, settings }: SkillContext,
  signal: AbortSignal,
  query: Record<string, string>,
): Promise<T> {
  const own = settingsOf(declaration, settings).weather.url?.replace(/\/+$/, '');
  const url = new URL(
    `${own ?? `https://${host}.open-meteo.com`}/v1/${path}?${new URLSearchParams(query).toString()}`,
  );
  const answer = schema.safeParse(await web.json(url, { signal, configured: own !== undefined }));
  if (!answer.success)
    throw new Error("The weather service's answer is not in the form that it should be.");
  return answer.data;
}

export default weather;
