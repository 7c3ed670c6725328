// Logs in to each mail and calendar server in the settings, and reads each subscription. Nothing is sent or changed.
import { WebClient } from 'agent-harness';
import { openNetwork } from '../../lib/network/network.ts';
import type { Environment, Places } from '../../lib/places.ts';
import { USER_AGENT } from '../../lib/version.ts';
import type { Calendars } from '../../services/calendar/calendars.ts';
import {
  accountsOf,
  type Account,
  type CalendarSettings,
} from '../../services/calendar/settings.ts';
import { mailServices, required, smtpServer } from '../../services/mail/account.ts';
import { UntrustedCertificate } from '../../services/mail/certificate.ts';
import { Floor } from '../../settings/local-only.ts';
import type { Settings } from '../../settings/schema.ts';
import type { NamedCheck } from './check.ts';
import { failed, ok, warning, type Result } from './results.ts';

const PATIENCE_SECONDS = 8;

interface AccountParts {
  places: Places;
  settings: { readonly current: Settings };
  /** It holds the stored passwords too. */
  env: Environment;
}

interface Login {
  check: string;
  address: string;
  /** The user is sent to this page of the settings. */
  page: 'Mail' | 'Calendars';
  run: (signal: AbortSignal) => Promise<Result>;
}

export function accountChecks(parts: AccountParts): NamedCheck[] {
  const floor = new Floor(parts.settings);
  return [...mailLogins(parts, floor), ...calendarLogins(parts, floor)].map(
    ({ check, address, page, run }) => [
      check,
      {
        seconds: PATIENCE_SECONDS,
        admit: () => floor.admit(check, address),
        run: (_, signal) => run(signal).catch(showFingerprint),
        fix: fixFor(page, address),
      },
    ],
  );
}

function showFingerprint(error: unknown): Result {
  if (!(error instanceof UntrustedCertificate)) throw error;
  return failed(
    error.message,
    `Trust the certificate in Settings, under Mail, only if you know that it is your server's. Its SHA-256 fingerprint is ${error.fingerprint}`,
  );
}

function fixFor(page: string, address: string): string {
  const server = URL.parse(address)?.host ?? 'the server';
  return `Check the address and the password in Settings, under ${page}, and that ${server} is running.`;
}

function mailLogins({ settings, env }: AccountParts, floor: Floor): Login[] {
  const account = { settings: settings.current.mail, env, floor };
  const read = async (signal: AbortSignal): Promise<Result> => {
    const { withMailbox } = await import('../../services/mail/imap.ts');
    await withMailbox(account, signal, (mailbox) => mailbox.openUsual());
    const { host, mailbox } = required(account);
    return ok(`${host} accepts the login, and has ${mailbox}.`);
  };
  const send = async (signal: AbortSignal): Promise<Result> => {
    const { checkLogin } = await import('../../services/mail/smtp.ts');
    const server = await smtpServer(account);
    await checkLogin(server, signal);
    return ok(`${server.host} accepts the login.`);
  };
  return mailServices(account.settings).map(({ name, address }) => {
    return name === 'IMAP'
      ? { check: 'imap', address, page: 'Mail', run: read }
      : { check: 'smtp', address, page: 'Mail', run: send };
  });
}

function calendarLogins({ places, settings, env }: AccountParts, floor: Floor): Login[] {
  // The calendar skill's declaration has the loader parse these.
  const {
    caldav,
    events,
    calendars: listed = [],
  } = settings.current as Settings & Partial<CalendarSettings>;
  const open = async (account?: Account): Promise<Calendars> => {
    const service = await import('../../services/calendar/calendars.ts');
    const network = openNetwork(env, (url) => floor.admit('the calendar', url.href));
    const onlyThis = {
      calendars: [],
      caldav: { ...account, more_accounts: [] },
      events: { ...events, evolution: false },
    };
    return new service.Calendars({
      places,
      env,
      settings: { current: onlyThis },
      web: new WebClient(network, USER_AGENT, () => []),
    });
  };
  const list = async (account: Account, signal: AbortSignal): Promise<Result> => {
    const { calendars, problems } = await (await open(account)).find(signal);
    if (problems.length > 0) throw new Error(problems.join(' '));
    const names = calendars.flatMap(({ kind, name }) => (kind === 'server' ? name : []));
    const { host } = new URL(account.url);
    return names.length > 0
      ? ok(`${host} has these calendars: ${names.join(', ')}.`)
      : warning(
          `${host} accepts the login, but has no calendar.`,
          'Create a calendar on the server.',
        );
  };
  const download = async (address: string, name: string, signal: AbortSignal): Promise<Result> => {
    const feed = { kind: 'feed', name, address, readOnly: 'is a subscription' } as const;
    const [service, now] = [await open(), { from: Date.now(), to: Date.now() + 1 }];
    const { problems } = await service.read(
      { calendars: [feed], problems: [] },
      now,
      'UTC',
      signal,
    );
    if (problems.length > 0) throw new Error(problems.join(' '));
    return ok(`${name} can be read.`);
  };
  const accounts = (caldav ? accountsOf({ caldav }) : []).map((account): Login => ({
    check: 'caldav',
    address: account.url,
    page: 'Calendars',
    run: (signal) => list(account, signal),
  }));
  const subscriptions = listed.map((address, at): Login => ({
    check: 'calendar',
    address,
    page: 'Calendars',
    // It is named by its number, since its address is its password.
    run: (signal) => download(address, `Calendar ${at + 1}`, signal),
  }));
  return [
    ...accounts,
    ...subscriptions.filter(({ address }) => /^(https?|webcals?):/i.test(address)),
  ];
}
