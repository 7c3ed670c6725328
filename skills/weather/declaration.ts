import { z } from 'zod';
import {
  call,
  Http,
  Name,
  settingsOf,
  word,
  type SkillDeclaration,
} from '../../src/skills/declaration-api.ts';
import { readTown, readWeatherRequest, WEATHER_HINTS, WEATHER_WORDS } from './requests.ts';

const settings = {
  weather: z
    .strictObject({
      place: Name.optional(),
      units: word(z.enum(['metric', 'imperial'])).optional(),
      url: Http.optional(),
    })
    .prefault({}),
};

export default {
  roles: { forecasts: 'weather' },
  intents: {
    weather: {
      learned: { keywords: WEATHER_WORDS, hints: WEATHER_HINTS, read: readWeatherRequest },
      example: 'Will it rain tomorrow?',
      suggestionRank: 2,
      ask: ({ place }, context) =>
        (place ?? settingsOf({ settings }, context.settings).weather.place)
          ? undefined
          : { text: 'For which town?', take: readTown },
      call: ({ place, when, about }) => call('weather', { place, when, about }),
    },
  },
  settings,
  settingsPage: [{ path: 'weather.place', label: 'Place for the weather', kind: 'text' }],
  destinations: ({ weather }) => [
    { what: 'weather', name: 'Open-Meteo', address: weather.url ?? 'https://api.open-meteo.com' },
  ],
} satisfies SkillDeclaration<typeof settings>;
