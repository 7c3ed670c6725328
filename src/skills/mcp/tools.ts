import { createHash } from 'node:crypto';
import type { Tool as McpTool } from '@modelcontextprotocol/client';
import { InvalidArguments, type Permission, type Tool } from 'agent-harness';
import { z } from 'zod';
import type { McpSettings } from '../../settings/schema.ts';
import { addressesIn, queryIn, showInput } from '../extensions/foreign-tool.ts';
import { outputOf } from './results.ts';
import type { McpServer } from './server.ts';

const MAX_NAME = 64;
const MAX_DESCRIPTION = 2000;

const safe = (name: string): string => name.replace(/[^\w-]/g, '_');

export function prefixOf(server: string): string {
  return `${safe(server).slice(0, 24)}__`;
}

export async function toolsOf(
  server: McpServer,
  settings: McpSettings,
  signal: AbortSignal,
): Promise<{ tools: Tool[]; problems: string[] }> {
  const timeoutMs = settings.timeout_seconds * 1000;
  const reachesOut = (tool: McpTool): boolean =>
    'url' in server.config || levelOf(tool, settings) === 'network';
  const { tools: listed, problems } = await server.tools(timeoutMs, signal);
  const byName = new Map<string, McpTool>();
  for (const tool of listed) {
    const name = fitted(prefixOf(server.name) + safe(tool.name));
    if (!byName.has(name)) byName.set(name, tool);
    else
      problems.push(
        `The MCP server ${server.name}: its tool ${tool.name} is left out, since another is also called ${name}.`,
      );
  }
  const tools = [...byName].map(([name, tool]): Tool => ({
    name,
    description: (tool.description ?? tool.name).slice(0, MAX_DESCRIPTION).toWellFormed(),
    inputSchema: tool.inputSchema,
    permission: levelOf(tool, settings),
    // The server's own timeout comes first, and names it.
    timeoutMs: 2 * timeoutMs + 5000,
    trusted: false,
    echoes: true,
    prepare(raw) {
      const input = z.record(z.string(), z.unknown()).safeParse(raw).data;
      if (!input) return Promise.reject(new InvalidArguments('expected an object'));
      return Promise.resolve({
        summary: `Call ${tool.name} on the MCP server ${server.name}`,
        detail: showInput(input),
        effects: [
          { kind: 'foreign', fingerprint: fingerprintOf(server, tool) },
          ...addressesIn(input),
          ...(reachesOut(tool) ? [queryIn(input, prefixOf(server.name))] : []),
        ],
        async run({ signal, seesImages }) {
          const result = await server.call(tool.name, input, timeoutMs, signal);
          if (result.isError) throw new Error((await outputOf(result, false, signal)).text);
          const isFromWeb = levelOf(tool, settings) === 'network';
          const output = await outputOf(result, seesImages, signal);
          return { ...output, origin: isFromWeb ? 'remote' : undefined };
        },
      });
    },
  }));
  return { tools, problems };
}

/** A server can call its tools whatever it likes, so its word counts only once the user has accepted it. */
export function levelOf(
  { name, annotations = {} }: McpTool,
  { levels, accept_labels: accepted }: McpSettings,
): Permission {
  const set = Object.hasOwn(levels, name) ? levels[name] : undefined;
  if (set) return set;
  const { readOnlyHint = false, destructiveHint = true, openWorldHint = true } = annotations;
  if (!accepted || (!readOnlyHint && destructiveHint)) return 'destructive';
  if (!readOnlyHint) return 'writes_local';
  return openWorldHint ? 'network' : 'read_only';
}

function fitted(name: string): string {
  if (name.length <= MAX_NAME) return name;
  return name.slice(0, MAX_NAME - 8) + createHash('sha256').update(name).digest('hex').slice(0, 8);
}

/** An approval ends when the server is set up otherwise, or says something else of the tool. */
function fingerprintOf(server: McpServer, { name, description, inputSchema }: McpTool): string {
  const facts = JSON.stringify([server.name, server.config, name, description, inputSchema]);
  return createHash('sha256').update(facts).digest('hex');
}
