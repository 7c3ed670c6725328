import { z } from 'zod';
import {
  call,
  Http,
  Name,
  settingsOf,
  word,
  type SkillDeclaration,
} from '../../src/skills/declaration-api.ts';
import { NO_SUCH_PLACE } from './no-such-place.ts';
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
  about: {
    title: 'Weather',
    icon: 'CloudSun',
    description: 'Tells the weather now and in the coming days.',
  },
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
  settingsPage: [
    {
      kind: 'text',
      path: 'weather.place',
      label: 'Home town',
      description: 'Add the state or country if the name is a common one.',
      placeholder: 'Portland, Maine',
      // While the service is out of reach, the town is taken on trust.
      async check(place, use) {
        await use('weather', { place }).catch((error: unknown) => {
          if (error instanceof Error && error.message === NO_SUCH_PLACE) throw error;
        });
      },
    },
    {
      kind: 'choice',
      path: 'weather.units',
      label: 'Units',
      options: [
        { value: '', label: 'Automatic' },
        { value: 'metric', label: 'Celsius and km/h' },
        { value: 'imperial', label: 'Fahrenheit and mph' },
      ],
    },
    {
      kind: 'text',
      path: 'weather.url',
      label: 'Your own weather server',
      description: 'Leave this empty unless you run Open-Meteo yourself.',
    },
  ],
  test: {
    description: 'Looks up your home town and its weather.',
    async run({ use, settings: { weather } }) {
      if (!weather.place) throw new Error('Enter your home town first.');
      const { reply, text } = await use('weather');
      return reply ?? text;
    },
  },
  destinations: ({ weather }) => [
    { what: 'weather', name: 'Open-Meteo', address: weather.url ?? 'https://api.open-meteo.com' },
  ],
} satisfies SkillDeclaration<typeof settings>;
