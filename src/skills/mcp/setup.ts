import { throwIfBug } from 'agent-harness';
import pLimit from 'p-limit';
import { explain, Problem } from '../../lib/errors.ts';
import type { Places } from '../../lib/places.ts';
import { hide } from '../../lib/secrets/mask.ts';
import { fetchKey, hasKey, isInKeyring } from '../../lib/secrets/stored-keys.ts';
import { allOf, countOf } from '../../lib/text/saying.ts';
import {
  isGeneratedName,
  removeKeys,
  saveWithKeys,
  type AccountKeys,
} from '../../platform/secrets/account-keys.ts';
import type { TestLine } from '../../protocol/window/forms.ts';
import type { ServerForm, ServerView } from '../../protocol/window/servers.ts';
import { FieldProblem } from '../../settings/form-fields.ts';
import { parseMcpConfigs } from '../../settings/mcp-config.ts';
import { entryFor, isTurnedOff, switched } from '../../settings/mcp-entry.ts';
import { readEntries, writeEntry } from '../../settings/mcp-file.ts';
import { formOf } from '../../settings/mcp-form.ts';
import { keysReferredTo } from '../../settings/mcp-keys.ts';
import type { SettingsFile } from '../../settings/settings-file.ts';
import { planServer, readSaved, type PlannedServer } from './server-plan.ts';
import type { McpServers } from './servers.ts';
import { SignInNeeded } from './sign-in/sign-in.ts';
import { prefixOf } from './tools.ts';

const PROPER_NAME = /^[\p{L}\p{N}]\P{C}{0,63}$/u;

export interface ServerSetupParts {
  places: Pick<Places, 'mcp'>;
  settings: SettingsFile;
  keys: AccountKeys;
  mcp: McpServers;
}

interface Saved {
  name: string;
  entry: unknown;
  read: PlannedServer | undefined;
  keys: string[];
}

/** Lists, tests, saves and removes the servers in mcp.json. */
export class ServerSetup {
  readonly #parts: ServerSetupParts;
  readonly #oneAtATime = pLimit(1);

  constructor(parts: ServerSetupParts) {
    this.#parts = parts;
  }

  /** It starts no server, and reads nothing from the keyring. */
  async view(): Promise<{ servers: ServerView[]; problems: string[]; notes: string[] }> {
    const { mcp, keys } = this.#parts;
    const { problems, notes } = await mcp.refresh();
    const rows = await mcp.rows();
    // Whatever is wrong with the file as a whole is among the problems.
    const all = await this.#saved().catch((error: unknown) => {
      throwIfBug(error);
      return [];
    });
    const isAbout = (name: string, text: string): boolean =>
      text.includes(`: the MCP server ${name} `);
    const servers = all.map(({ name, entry, read, keys: referred }): ServerView => {
      const row = rows.find((one) => one.name === name);
      const problem = row ? undefined : problems.find((text) => isAbout(name, text));
      const usual = mcp.isRunning(name) ? 'running' : 'waiting';
      return {
        name,
        signedIn: row?.signedIn ?? null,
        state: isTurnedOff(entry) ? 'off' : row ? usual : 'broken',
        problem: problem && withoutPath(problem),
        form: read && formOf(name, read.config, false),
        savedKeys: referred.filter((key) => hasKey(keys.env, key) || read?.unstored[key]),
      };
    });
    return {
      servers,
      problems: problems.filter(
        (text) => !servers.some(({ problem }) => problem === withoutPath(text)),
      ),
      notes: notes.filter((text) => !text.endsWith(' is turned off.')).map(withoutPath),
    };
  }

  /** Starts the server as the form describes it, lists its tools and stops it again. It stores nothing. */
  async test(form: ServerForm, signal: AbortSignal): Promise<TestLine[]> {
    const { keys, mcp, places } = this.#parts;
    const { name, config, unstored } = await this.#plan(form);
    for (const key of keysReferredTo(config))
      if (!(key in unstored) && isInKeyring(keys.env, key)) await fetchKey(keys.env, key, signal);
    const file = JSON.stringify({ mcpServers: { [name]: { ...config, disabled: undefined } } });
    const { servers, problems } = parseMcpConfigs(file, places.mcp, { ...keys.env, ...unstored });
    const filled = servers.get(name);
    const fault = (text: string): TestLine => ({
      text: hide(withoutPath(text), Object.values(unstored)),
      failed: true,
    });
    if (!filled) return problems.map(fault);
    try {
      const { tools, problems: skipped } = await mcp.tryOut(name, filled, signal);
      if (tools.length === 0) return [fault(skipped.join(' ') || 'It has no tools.')];
      const found = `It works, and has ${countOf(tools.length, 'tool')}: ${allOf(tools.map((tool) => tool.name))}.`;
      return [{ text: [found, ...skipped].join('\n'), failed: false }];
    } catch (error) {
      throwIfBug(error);
      return error instanceof SignInNeeded
        ? [{ text: 'It answers. Once it is saved, press "Sign in" to use it.', failed: false }]
        : [fault(explain(error))];
    }
  }

  save(form: ServerForm): Promise<void> {
    const { places, keys } = this.#parts;
    return this.#oneAtATime(async () => {
      const { name, config, unstored, saved } = await this.#plan(form);
      await saveWithKeys(keys, unstored, () =>
        writeEntry(places.mcp, name, entryFor(config, saved?.entry)),
      );
      await this.#removeKeys(saved?.keys ?? [], await this.#saved());
    });
  }

  switchTo(name: string, on: boolean): Promise<void> {
    return this.#oneAtATime(async () => {
      const { entry } = need(name, await this.#saved());
      await writeEntry(this.#parts.places.mcp, name, switched(entry, on));
      await this.#parts.mcp.refresh();
    });
  }

  /** Its keys, its sign-in and the levels of its tools go too, so that no later server of that name inherits them. */
  remove(name: string): Promise<void> {
    const { places, settings, mcp } = this.#parts;
    return this.#oneAtATime(async () => {
      const all = await this.#saved();
      const server = need(name, all);
      mcp.cancelSignIn(name);
      await mcp.signOut(name);
      await this.#removeKeys(
        server.keys,
        all.filter((other) => other !== server),
      );
      if (Object.hasOwn(settings.current.mcp, name)) await settings.set(['mcp', name], undefined);
      await writeEntry(places.mcp, name, undefined);
      await mcp.refresh();
    });
  }

  /** A key that the user named may serve a tool or a skill too, so it stays. */
  #removeKeys(names: string[], remaining: Saved[]): Promise<void> {
    const own = names.filter((name) => name.startsWith('MCP_') && isGeneratedName(name));
    return removeKeys(
      this.#parts.keys,
      own,
      remaining.flatMap(({ keys }) => keys),
    );
  }

  async #saved(): Promise<Saved[]> {
    const { entries, inputs } = await readEntries(this.#parts.places.mcp);
    return entries.map(({ name, entry }) => {
      const read = readSaved(name, entry, inputs);
      return { name, entry, read, keys: read ? keysReferredTo(read.config) : [] };
    });
  }

  async #plan(form: ServerForm): Promise<PlannedServer & { name: string; saved?: Saved }> {
    const all = await this.#saved();
    if (!form.isNew) {
      const saved = need(form.name, all);
      return { ...planServer(form, saved.read, saved.keys), name: form.name, saved };
    }
    const name = form.name.trim();
    if (!PROPER_NAME.test(name))
      throw new FieldProblem(
        'name',
        'Enter a name of up to 64 characters that starts with a letter or a digit.',
      );
    const twin = all.find((other) => prefixOf(other.name) === prefixOf(name));
    if (twin)
      throw new FieldProblem(
        'name',
        `You already have a server called ${twin.name}. Choose another name.`,
      );
    return { ...planServer(form, undefined, []), name };
  }
}

function need(name: string, all: Saved[]): Saved {
  const saved = all.find((one) => one.name === name);
  if (saved) return saved;
  throw new Problem(`There is no longer a server called ${name}.`);
}

/** The page has no use for the name of the file. */
const withoutPath = (text: string): string =>
  text.replace(/^\/.*?: the MCP server /, 'The MCP server ');
