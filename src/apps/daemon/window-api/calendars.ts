import { WebClient } from 'agent-harness';
import { openNetwork } from '../../../lib/network/network.ts';
import { redactDeep } from '../../../lib/secrets/keys.ts';
import { USER_AGENT } from '../../../lib/version.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { calendarMethods } from '../../../protocol/window/calendars.ts';
import { OWN_NAME } from '../../../services/calendar/calendars.ts';
import { CalendarSetup } from '../../../services/calendar/setup.ts';
import type { Jarvis } from '../assemble.ts';
import { answerOf, testAnswerOf } from './form-answer.ts';

/** Serves the Calendars page. */
export function calendarHandlers({
  places,
  settings,
  keys,
  floor,
  redact,
}: Pick<Jarvis, 'places' | 'settings' | 'keys' | 'floor' | 'redact'>): WindowHandlers<
  keyof typeof calendarMethods
> {
  const network = openNetwork(keys.env, (url) => floor.admit('the calendar', url.href));
  const web = new WebClient(network, USER_AGENT, () => []);
  const setup = new CalendarSetup({ places, settings, keys, web });
  return {
    calendarSources: () => setup.view(),
    calendarContents: async (_, { signal }) => ({
      contents: redactDeep(await setup.contents(signal), redact),
      ownName: OWN_NAME,
    }),
    testCalendar: (form, { signal }) => testAnswerOf(redact, () => setup.test(form, signal)),
    saveCalendar: (form) => answerOf(() => setup.save(form)),
    removeCalendar: ({ id }) => setup.remove(id),
  };
}
