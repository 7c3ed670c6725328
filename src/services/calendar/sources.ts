// A source is one entry of the calendar settings: an account, a subscription, or a file or folder.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { expandHome, type Environment } from '../../lib/places.ts';
import { hasKey } from '../../lib/secrets/stored-keys.ts';
import { keyNameFor } from '../../platform/secrets/account-keys.ts';
import type { CalendarForm, CalendarSource } from '../../protocol/window/calendars.ts';
import type { Edit } from '../../settings/settings-file.ts';
import { FieldProblem, withScheme } from '../../settings/form-fields.ts';
import { accountsOf, isSubscription, type Account, type CalendarSettings } from './settings.ts';

export type Source =
  { kind: 'account'; account: Account } | { kind: 'subscription' | 'file'; address: string };

/** `path` is where it stands in config.yaml. */
export type SavedSource = Source & { id: string; path: string[] };

/** An id follows the source and not its place, which changes when another is removed. */
export function idOf(source: Source): string {
  const facts =
    source.kind === 'account' ? [source.account.url, source.account.user] : [source.address];
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 16);
}

export function sourcesIn(settings: CalendarSettings): SavedSource[] {
  const firstOfMore = settings.caldav.url === undefined ? 0 : 1;
  return [
    ...accountsOf(settings).map((account, at) => ({
      kind: 'account' as const,
      account,
      path: at < firstOfMore ? ['caldav'] : ['caldav', 'more_accounts', String(at - firstOfMore)],
    })),
    ...settings.calendars.map((address, at) => ({
      kind: isSubscription(address) ? ('subscription' as const) : ('file' as const),
      address,
      path: ['calendars', String(at)],
    })),
  ].map((source) => ({ ...source, id: idOf(source) }));
}

export function viewOf(source: SavedSource, env: Environment): CalendarSource {
  const { id, kind } = source;
  const form = { id, kind, address: '', user: '', password: '' };
  if (source.kind === 'account') {
    const { url, user = '', password_env: name } = source.account;
    const hasPassword = hasKey(env, name);
    return { id, title: new URL(url).host, form: { ...form, address: url, user }, hasPassword };
  }
  const { address } = source;
  // Whoever has a subscription's address can read it, so the page gets only its host.
  return kind === 'subscription'
    ? { id, title: URL.parse(address)?.host ?? 'Subscription', form, hasPassword: false }
    : { id, title: basename(address), form: { ...form, address }, hasPassword: false };
}

export interface PlannedSource {
  source: Source;
  /** This password was typed, and isn't stored yet. */
  typed: Record<string, string>;
}

export function planSource(
  form: CalendarForm,
  saved: Source | undefined,
  { env, home }: { env: Environment; home: string },
): PlannedSource {
  const address = form.address.trim();
  if (form.kind === 'account')
    return planAccount(form, saved?.kind === 'account' ? saved.account : undefined, env);
  const isKept =
    saved?.kind === form.kind &&
    (form.kind === 'subscription' ? address === '' : address === saved.address);
  if (isKept) return { source: saved, typed: {} };
  if (form.kind === 'subscription') {
    const url = checkedAddress(address, /^(https?|webcals?):$/, 'https://example.org/club.ics');
    return { source: { kind: 'subscription', address: url }, typed: {} };
  }
  if (!/^~?\//.test(address))
    throw new FieldProblem('address', 'Choose a file, or enter a path such as ~/club.ics.');
  if (!existsSync(expandHome(address, home)))
    throw new FieldProblem('address', 'There is no such file or folder.');
  return { source: { kind: 'file', address }, typed: {} };
}

function checkedAddress(typed: string, protocols: RegExp, example: string): string {
  const address = withScheme(typed);
  const url = URL.parse(address);
  if (!url?.host || !protocols.test(url.protocol) || /\s/.test(address))
    throw new FieldProblem('address', `Enter an address such as ${example}.`);
  if (url.username || url.password)
    throw new FieldProblem('address', 'Enter an address with no name or password in it.');
  return address;
}

function planAccount(
  form: CalendarForm,
  saved: Account | undefined,
  env: Environment,
): PlannedSource {
  const url = checkedAddress(form.address.trim(), /^https?:$/, 'cloud.example.org');
  const { origin } = new URL(url);
  const [user, password] = [form.user.trim(), form.password.trim()];
  const name = keyNameFor('CALDAV', [origin, user], 'PASSWORD');
  const planned = (password_env: string, typed = {}): PlannedSource => ({
    source: { kind: 'account', account: { url, user: user || undefined, password_env } },
    typed,
  });
  if (user === '' && password !== '') throw new FieldProblem('user', 'Enter your user name.');
  if (user === '') return planned(name);
  if (password !== '') return planned(name, { [name]: password });
  if (saved?.user === undefined || !hasKey(env, saved.password_env))
    throw new FieldProblem('password', 'Enter the password.');
  if (new URL(saved.url).origin === origin) return planned(saved.password_env);
  throw new FieldProblem(
    'password',
    'Type the password again. The saved one goes only to the server that it was saved for.',
  );
}

const ACCOUNT_KEYS = ['url', 'user', 'password_env'] as const;

/** Gives the changes to config.yaml that add a source, or put it in the place of a saved one. */
export function changesToSave(
  source: Source,
  saved: SavedSource | undefined,
  { calendars, caldav }: CalendarSettings,
): Edit[] {
  const append = (path: string[], list: unknown[], item: unknown): Edit =>
    list.length === 0 ? [path, [item]] : [[...path, String(list.length)], item];
  if (source.kind !== 'account')
    return [
      saved ? [saved.path, source.address] : append(['calendars'], calendars, source.address),
    ];
  if (!saved && caldav.url !== undefined)
    return [append(['caldav', 'more_accounts'], caldav.more_accounts, source.account)];
  return ACCOUNT_KEYS.map((key) => [[...(saved?.path ?? ['caldav']), key], source.account[key]]);
}

export function changesToRemove({ path }: SavedSource): Edit[] {
  // The first account shares its group with the list of the others.
  return path.length === 1
    ? ACCOUNT_KEYS.map((key) => [[...path, key], undefined])
    : [[path, undefined]];
}
