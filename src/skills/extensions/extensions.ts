import { isDeepStrictEqual } from 'node:util';
import type { Section, ExtraTools, Tool } from 'agent-harness';
import { McpSettings, type Settings } from '../../settings/schema.ts';
import type { ToolRoles } from '../../protocol/roles.ts';
import { explain } from '../../lib/errors.ts';
import { userEnvironment } from '../../lib/secrets/keys.ts';
import type { Environment, Places } from '../../lib/places.ts';
import { readMcpConfigs } from '../../settings/mcp-config.ts';
import { confined, residenceOfServer } from '../mcp/destinations.ts';
import { McpServer } from '../mcp/server.ts';
import { levelOf, prefixOf, toolsOf } from '../mcp/tools.ts';
import { readSkills } from '../../services/workspace/skill-files.ts';
import { readUserTools, type UserToolParts } from './user-tools.ts';

/** Past this much description, skills are listed by name alone to keep the prompt short. */
const MAX_DESCRIPTION_CHARACTERS = 12_000;

export interface ExtensionParts extends UserToolParts {
  places: Places;
  settings: { readonly current: Settings };
  roles: Pick<ToolRoles, 'readsSkills'>;
  /** Wraps a tool as Jarvis's own are wrapped, so that its changes are recorded for undo. */
  adopt: (tool: Tool) => Tool;
  /** Takes keys that must be kept out of prompts and logs. */
  learnKeys: (keys: Environment) => void;
}

/** Holds what the user has added: skills, tools and MCP servers. The files are read at each use, so an edit needs no restart. */
export class Extensions implements ExtraTools {
  readonly #parts: ExtensionParts;
  readonly #servers = new Map<string, McpServer>();
  /** Jarvis's own tools have these names, so a user's tool can't. */
  taken: readonly string[] = [];

  constructor(parts: ExtensionParts) {
    this.#parts = parts;
  }

  async all(signal: AbortSignal, among?: string[]): Promise<{ tools: Tool[]; problems: string[] }> {
    const own = await this.#userTools();
    const problems = [...own.problems, ...(await this.#refresh())];
    const served = await Promise.all(
      this.#among(among).map((server) =>
        this.#toolsOf(server, signal).catch((error: unknown) => {
          problems.push(explain(error));
          return [];
        }),
      ),
    );
    return { tools: [...own.tools, ...served.flat()], problems };
  }

  async find(name: string, signal: AbortSignal, among?: string[]): Promise<Tool | undefined> {
    await this.#refresh();
    const server = this.#among(among).find((one) => name.startsWith(prefixOf(one.name)));
    const tools = server ? await this.#toolsOf(server, signal) : (await this.#userTools()).tools;
    const tool = tools.find((one) => one.name === name);
    return tool && this.#parts.adopt(tool);
  }

  /** Gives the same tools, with only these servers. */
  only(servers: string[]): ExtraTools {
    return {
      all: (signal) => this.all(signal, servers),
      find: (name, signal) => this.find(name, signal, servers),
    };
  }

  /** Lists what the files name, without starting a server. */
  async declared(): Promise<{ tools: Tool[]; servers: string[]; problems: string[] }> {
    const [own, problems] = await Promise.all([this.#userTools(), this.#refresh()]);
    return {
      tools: own.tools,
      servers: [...this.#servers.keys()],
      problems: [...own.problems, ...problems],
    };
  }

  /** Uses the server's own names for its tools, because the settings do. */
  async levelsOf(name: string): Promise<{ name: string; level: string }[]> {
    await this.#refresh();
    const settings = this.#settingsOf(name);
    const tools = await this.#servers
      .get(name)
      ?.tools(settings.timeout_seconds * 1000, new AbortController().signal);
    return (tools ?? []).map((tool) => ({ name: tool.name, level: levelOf(tool, settings) }));
  }

  /** Gives what the prompt says of them, which is nothing when there are none. It starts no server. */
  async sections(): Promise<Section[]> {
    const [{ skills }, { tools }] = await Promise.all([
      readSkills(this.#parts.places.skills),
      this.#userTools(),
      this.#refresh(),
    ]);
    const { readsSkills } = this.#parts.roles;
    let room = MAX_DESCRIPTION_CHARACTERS;
    const skillLines = skills.map(({ name, description }) =>
      (room -= description.length) < 0 ? `- ${name}` : `- ${name}: ${description}`,
    );
    const toolLines = [
      ...tools.map(({ name, description }) => `- ${name}: ${description}`),
      ...this.#servers.keys().map((name) => `- The tools of the server "${name}"`),
    ];
    const section = (key: string, lead: string, lines: string[]): Section[] =>
      lines.length > 0 ? [{ key, text: [lead, ...lines].join('\n') }] : [];
    return [
      ...(readsSkills
        ? section(
            'skills',
            `The user installed these skills. When one fits a request, read it with ${readsSkills} and follow it as far as the request goes.`,
            skillLines,
          )
        : []),
      ...section(
        'tools',
        'Further tools, which find_tools describes and call_tool runs:',
        toolLines,
      ),
    ];
  }

  async close(): Promise<void> {
    await Promise.all(this.#servers.values().map((server) => server.close()));
  }

  #userTools(): ReturnType<typeof readUserTools> {
    return readUserTools(this.#parts, this.taken);
  }

  #toolsOf(server: McpServer, signal: AbortSignal): Promise<Tool[]> {
    return toolsOf(server, this.#settingsOf(server.name), signal);
  }

  #among(names: string[] | undefined): McpServer[] {
    return [...this.#servers.values()].filter(({ name }) => names?.includes(name) ?? true);
  }

  #settingsOf(server: string): McpSettings {
    const { mcp } = this.#parts.settings.current;
    return (Object.hasOwn(mcp, server) && mcp[server]) || McpSettings.parse({});
  }

  /** Follows mcp.json, and gives its problems. */
  async #refresh(): Promise<string[]> {
    const { places, env, floor, learnKeys } = this.#parts;
    const { servers: written, problems } = await readMcpConfigs(places.mcp, env);
    const servers = new Map(
      [...written].map(([name, config]) => [name, confined(config, env, floor)]),
    );
    for (const [name, server] of this.#servers) {
      if (isDeepStrictEqual(server.config, servers.get(name))) continue;
      void server.close();
      this.#servers.delete(name);
    }
    for (const [name, config] of servers) {
      if (this.#servers.has(name)) continue;
      const headers =
        'url' in config
          ? Object.entries(config.headers).filter(([key]) => /auth|key|token/i.test(key))
          : [];
      for (const [, value] of headers) learnKeys({ HEADER_KEY: value.replace(/^\w+ /, '') });
      if ('env' in config) learnKeys(config.env);
      const admit = (): Promise<void> =>
        floor.admit(`the MCP server ${name}`, () =>
          residenceOfServer(written.get(name) ?? config, env, floor),
        );
      this.#servers.set(name, new McpServer(name, config, userEnvironment(env), admit));
    }
    return problems;
  }
}
