import type { Section, ExtraTools, Tool } from 'agent-harness';
import { McpSettings, type Settings } from '../../settings/schema.ts';
import type { ToolRoles } from '../../protocol/roles.ts';
import { explain } from '../../lib/errors.ts';
import type { Places } from '../../lib/places.ts';
import type { ServerTool } from '../../protocol/window/servers.ts';
import type { McpServers } from '../mcp/servers.ts';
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
  mcp: McpServers;
}

/** Holds what the user has added: skills, tools and MCP servers. The files are read at each use, so an edit needs no restart. */
export class Extensions implements ExtraTools {
  readonly mcp: McpServers;
  readonly #parts: ExtensionParts;
  /** Jarvis's own tools have these names, so a user's tool can't. */
  taken: readonly string[] = [];

  constructor(parts: ExtensionParts) {
    this.#parts = parts;
    this.mcp = parts.mcp;
  }

  async all(signal: AbortSignal, among?: string[]): Promise<{ tools: Tool[]; problems: string[] }> {
    const [own, configs] = await Promise.all([this.userTools(), this.mcp.refresh()]);
    const served = await Promise.all(
      this.#among(among).map((server) =>
        this.#toolsOf(server, signal).catch((error: unknown) => ({
          tools: [],
          problems: [explain(error)],
        })),
      ),
    );
    return {
      tools: [own, ...served].flatMap(({ tools }) => tools),
      problems: [own, configs, ...served].flatMap(({ problems }) => problems),
    };
  }

  async find(name: string, signal: AbortSignal, among?: string[]): Promise<Tool | undefined> {
    await this.mcp.refresh();
    const server = this.#among(among)
      .sort((a, b) => b.length - a.length)
      .find((one) => name.startsWith(prefixOf(one)));
    const { tools } = await (server ? this.#toolsOf(server, signal) : this.userTools());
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
  async declared(): Promise<{
    tools: Tool[];
    servers: string[];
    problems: string[];
    notes: string[];
  }> {
    const [own, { problems, notes }] = await Promise.all([this.userTools(), this.mcp.refresh()]);
    return {
      tools: own.tools,
      servers: this.mcp.names,
      problems: [...own.problems, ...problems],
      notes,
    };
  }

  /** Uses the server's own names for its tools, because the settings do. */
  async levelsOf(
    name: string,
  ): Promise<{ tools: ServerTool[]; problems: string[]; acceptsLabels: boolean }> {
    const { signal } = new AbortController();
    const server = await this.mcp.ready(name, signal);
    const settings = this.#settingsOf(name);
    const { tools, problems } = await server.tools(settings.timeout_seconds * 1000, signal);
    return {
      tools: tools.map((tool) => ({
        name: tool.name,
        description: tool.description ?? '',
        level: levelOf(tool, settings),
      })),
      problems,
      acceptsLabels: settings.accept_labels,
    };
  }

  /** Gives what the prompt says of them, which is nothing when there are none. It starts no server. */
  async sections(): Promise<Section[]> {
    const [{ skills }, { tools }] = await Promise.all([
      readSkills(this.#parts.places.skills),
      this.userTools(),
      this.mcp.refresh(),
    ]);
    const { readsSkills } = this.#parts.roles;
    let room = MAX_DESCRIPTION_CHARACTERS;
    const skillLines = skills.map(({ name, description }) =>
      (room -= description.length) < 0 ? `- ${name}` : `- ${name}: ${description}`,
    );
    const toolLines = [
      ...tools.map(({ name, description }) => `- ${name}: ${description}`),
      ...this.mcp.names.map((name) => `- The tools of the server "${name}"`),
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

  close(): Promise<void> {
    return this.mcp.close();
  }

  userTools(): ReturnType<typeof readUserTools> {
    return readUserTools(this.#parts, this.taken);
  }

  async #toolsOf(server: string, signal: AbortSignal): ReturnType<typeof toolsOf> {
    return toolsOf(await this.mcp.ready(server, signal), this.#settingsOf(server), signal);
  }

  #among(names: string[] | undefined): string[] {
    return this.mcp.names.filter((name) => names?.includes(name) ?? true);
  }

  #settingsOf(server: string): McpSettings {
    const { mcp } = this.#parts.settings.current;
    return (Object.hasOwn(mcp, server) && mcp[server]) || McpSettings.parse({});
  }
}
