// The calendar skill declares these settings. They are here so that `jarvis calendar` can read them too.
import { z } from 'zod';
import { KEY_NAME } from '../../lib/secrets/keys.ts';
import { Flag, Http, Name } from '../../settings/fields.ts';

const account = {
  url: Http.refine(
    (url) => !URL.parse(url)?.username && !URL.parse(url)?.password,
    'expected an address with no name or password in it. Give those as "user" and CALDAV_PASSWORD',
  ),
  user: Name.optional(),
  password_env: z
    .string()
    .regex(KEY_NAME, 'expected the name of a variable that ends in _PASSWORD')
    .default('CALDAV_PASSWORD'),
};
const Account = z.strictObject(account);
export type Account = z.infer<typeof Account>;

export const calendarSettings = {
  calendars: z.array(Name).default([]),
  caldav: z
    .strictObject({
      ...account,
      url: account.url.optional(),
      more_accounts: z.array(Account).default([]),
    })
    .prefault({}),
  events: z
    .strictObject({
      add_to: Name.optional(),
      minutes: z.int().min(1).max(1440).default(60),
      evolution: Flag.default(true),
    })
    .prefault({}),
};
export type CalendarSettings = z.output<z.ZodObject<typeof calendarSettings>>;

export const isSubscription = (source: string): boolean => /^(https?|webcals?):/i.test(source);

export function accountsOf({ caldav }: Pick<CalendarSettings, 'caldav'>): Account[] {
  const { url, user, password_env, more_accounts } = caldav;
  return [...(url === undefined ? [] : [{ url, user, password_env }]), ...more_accounts];
}
