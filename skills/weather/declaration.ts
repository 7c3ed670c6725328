import { z } from 'zod';
import { Http, Name, word, type SkillDeclaration } from '../../src/skills/declaration-api.ts';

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
  settings,
  settingsPage: [{ path: 'weather.place', label: 'Place for the weather', kind: 'text' }],
  destinations: ({ weather }) => [
    { what: 'weather', name: 'Open-Meteo', address: weather.url ?? 'https://api.open-meteo.com' },
  ],
} satisfies SkillDeclaration<typeof settings>;
