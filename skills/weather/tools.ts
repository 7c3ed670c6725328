import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { action, defineTool, type Skill } from '../../src/skills/api.ts';
import { settingsOf } from '../../src/skills/declaration-api.ts';
import { weatherCard } from './card.ts';
import declaration from './declaration.ts';
import { openMeteo } from './open-meteo.ts';
import { periodOf } from './period.ts';
import { replyTo, rowsOf } from './reply.ts';
import { SUBJECT_NAMES } from './requests.ts';
import { findTown, nameOfTown } from './towns.ts';

/** So short a name may be taken from the calendar or a file with no dialog. */
const TOWN = /^([\p{L}.'’-]{1,20}(,? |,|$)){1,3}$/u;

const weather: Skill = ({ settings, web, desktop, timers }) => [
  defineTool({
    name: 'weather',
    inRoutines: 'briefing',
    runsBeside: true,
    description: "The weather now and in the coming days. Leave out the place for the user's home.",
    input: z.object({
      place: z.string().max(100).optional().describe('Such as "Paris" or "Paris, Texas"'),
      when: z.string().max(100).optional().describe('Such as "tomorrow" or "this weekend"'),
      about: z.enum(SUBJECT_NAMES).optional(),
    }),
    permission: 'network',
    timeoutMs: 45_000,
    prepare({ place, when = '', about }) {
      const { place: home, units, url } = settingsOf(declaration, settings).weather;
      const wanted = place?.trim() || home;
      if (!wanted)
        throw new Error(
          'Which town is it for? You can set your home town in Settings, under Skills.',
        );
      const lookUp = action(`Look up the weather in ${wanted}`, async ({ signal }) => {
        const service = openMeteo(web, url, signal);
        const town = await findTown(wanted, service);
        const imperial = units
          ? units === 'imperial'
          : /_US\b/.test(desktop.programs.env.LANG ?? '') && town.country_code === 'US';
        const forecast = await service.forecast(town, imperial);
        const { time: dates } = forecast.daily;
        const today = Temporal.PlainDate.from(dates[0] ?? '');
        const now = timers.now();
        const asked = /^\s*((right )?now|current(ly)?)?\s*$/i.test(when)
          ? undefined
          : periodOf(when, today, { ...now, zone: forecast.timezone ?? now.zone });
        const period = asked && { ...asked, days: asked.days.filter((day) => day in dates) };
        if (period?.days.length === 0)
          throw new Error(`The forecast covers only the next ${dates.length} days.`);
        const { full, short, trusted } = nameOfTown(town, wanted);
        const question = { forecast, today, town: short, imperial, period, about };
        const [reply, entries] = [replyTo(question), rowsOf(question)];
        return {
          text: [
            `The weather in ${full}:`,
            ...entries.map(({ name, detail }) => `${name}: ${detail}`),
            ...((period ?? about) ? [reply] : []),
          ].join('\n'),
          reply,
          trusted,
          private: false,
          card: weatherCard(question, [town.name, town.admin1].filter(Boolean).join(', '), wanted),
        };
      });
      const mayBeSecret = wanted !== home && !TOWN.test(wanted);
      return { ...lookUp, effects: mayBeSecret ? [{ kind: 'query', text: wanted }] : [] };
    },
  }),
];

export default weather;
