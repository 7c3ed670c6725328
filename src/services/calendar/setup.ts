import type { WebClient } from 'agent-harness';
import { Problem } from '../../lib/errors.ts';
import type { Environment, Places } from '../../lib/places.ts';
import { hide } from '../../lib/secrets/mask.ts';
import { fetchKey } from '../../lib/secrets/stored-keys.ts';
import { allOf, countOf } from '../../lib/text/saying.ts';
import { removeKeys, saveWithKeys, type AccountKeys } from '../../platform/secrets/account-keys.ts';
import type {
  CalendarForm,
  CalendarsView,
  SourceContents,
} from '../../protocol/window/calendars.ts';
import type { TestLine } from '../../protocol/window/forms.ts';
import { passwordsInUse } from '../../settings/passwords-in-use.ts';
import { FieldProblem } from '../../settings/form-fields.ts';
import type { SettingsFile } from '../../settings/settings-file.ts';
import { Calendars, type Found } from './calendars.ts';
import type { CalendarSettings } from './settings.ts';
import {
  changesToRemove,
  changesToSave,
  idOf,
  planSource,
  sourcesIn,
  viewOf,
  type PlannedSource,
  type SavedSource,
  type Source,
} from './sources.ts';

const TESTED_DAYS = 30;
const DAY_MS = 86_400_000;

export interface CalendarSetupParts {
  places: Places;
  settings: SettingsFile;
  keys: AccountKeys;
  web: Pick<WebClient, 'get' | 'send'>;
}

/** Lists, tests, saves and removes the sources of the user's calendars. */
export class CalendarSetup {
  readonly #parts: CalendarSetupParts;

  constructor(parts: CalendarSetupParts) {
    this.#parts = parts;
  }

  get #settings(): CalendarSettings {
    // The calendar skill's declaration has the loader parse these.
    return this.#parts.settings.current as object as CalendarSettings;
  }

  /** It contacts no server. */
  async view(): Promise<CalendarsView> {
    const { places, keys } = this.#parts;
    const { evolutionCalendars } = await import('./evolution.ts');
    return {
      sources: sourcesIn(this.#settings).map((source) => viewOf(source, keys.env)),
      fromDesktop: (await evolutionCalendars(places.evolution)).map(({ name }) => name),
    };
  }

  contents(signal: AbortSignal): Promise<SourceContents[]> {
    return Promise.all(
      sourcesIn(this.#settings).map(async (source) => {
        const service = this.#serviceFor(source, this.#parts.keys.env);
        const { calendars, problems } = await foundBy(service, signal);
        return {
          id: source.id,
          calendars: calendars.map(({ name, readOnly }) => ({ name, isWritable: !readOnly })),
          problem: problems.join(' ') || undefined,
        };
      }),
    );
  }

  /** Finds the source's calendars and reads their next events. It stores nothing. */
  async test(form: CalendarForm, signal: AbortSignal): Promise<TestLine[]> {
    const { source, typed } = await this.#plan(form);
    const env = { ...typed };
    for (const name of passwordsOf(source))
      env[name] ??= (await fetchKey(this.#parts.keys.env, name, signal)) ?? '';
    const service = this.#serviceFor(source, env);
    const found = await foundBy(service, signal);
    const named = found.calendars.map((one) =>
      one.kind === 'feed' ? { ...one, name: 'The subscription' } : one,
    );
    const { calendars, events, problems } = await service.read(
      { ...found, calendars: named },
      { from: Date.now(), to: Date.now() + TESTED_DAYS * DAY_MS },
      'UTC',
      signal,
    );
    const faults = problems.map((text) => ({
      text: hide(text, Object.values(typed)),
      failed: true,
    }));
    if (calendars.length === 0)
      return faults.length > 0
        ? faults
        : [{ text: 'The login works, but the account has no calendar yet.', failed: true }];
    const what =
      source.kind === 'subscription' ? 'a calendar' : allOf(calendars.map(({ name }) => name));
    const text = `Found ${what}, with ${countOf(events.length, 'event')} in the next ${TESTED_DAYS} days.`;
    return [{ text, failed: false }, ...faults];
  }

  async save(form: CalendarForm): Promise<void> {
    const { settings, keys } = this.#parts;
    const { source, typed, saved } = await this.#plan(form);
    await saveWithKeys(keys, typed, () =>
      settings.change(changesToSave(source, saved, this.#settings)),
    );
    await removeKeys(keys, passwordsOf(saved), passwordsInUse(settings.current));
  }

  /** The password goes first, so that a keyring that stays locked leaves the account there to be removed again. */
  async remove(id: string): Promise<void> {
    const { settings, keys } = this.#parts;
    const inUse = passwordsInUse(await settings.load());
    const saved = this.#saved(id);
    const shared = inUse.filter((name, at) => inUse.indexOf(name) !== at);
    await removeKeys(keys, passwordsOf(saved), shared);
    await settings.change(changesToRemove(saved));
  }

  async #plan(form: CalendarForm): Promise<PlannedSource & { saved: SavedSource | undefined }> {
    const { places, settings, keys } = this.#parts;
    await settings.load();
    const saved = form.id === undefined ? undefined : this.#saved(form.id);
    if (saved && saved.kind !== form.kind) throw new Problem("A calendar's kind can't be changed.");
    const planned = planSource(form, saved, { env: keys.env, home: places.home });
    const id = idOf(planned.source);
    if (id !== saved?.id && sourcesIn(this.#settings).some((other) => other.id === id))
      throw new FieldProblem('address', 'You have already added this one.');
    return { ...planned, saved };
  }

  #saved(id: string): SavedSource {
    const saved = sourcesIn(this.#settings).find((source) => source.id === id);
    if (saved) return saved;
    throw new Problem('That calendar is no longer in the settings.');
  }

  /** Gives a calendar service that knows only this source. */
  #serviceFor(source: Source, env: Environment): Calendars {
    const { places, web } = this.#parts;
    const { caldav, events } = this.#settings;
    const current: CalendarSettings = {
      calendars: source.kind === 'account' ? [] : [source.address],
      caldav: {
        password_env: caldav.password_env,
        more_accounts: source.kind === 'account' ? [source.account] : [],
      },
      events: { ...events, evolution: false },
    };
    return new Calendars({ places, env, web, settings: { current } });
  }
}

function passwordsOf(source: Source | undefined): string[] {
  return source?.kind === 'account' && source.account.user !== undefined
    ? [source.account.password_env]
    : [];
}

/** Leaves out Jarvis's own calendar, which every service finds, and the source's name, which the page shows anyway. */
async function foundBy(service: Calendars, signal: AbortSignal): Promise<Found> {
  const { calendars, problems } = await service.find(signal);
  return {
    calendars: calendars.filter((one) => !('isOwn' in one)),
    problems: problems.map((text) => text.replace(/^.*? can't be read: /, '')),
  };
}
