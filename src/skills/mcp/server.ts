import { existsSync } from 'node:fs';
import type {
  CallToolResult,
  Client,
  Tool as McpTool,
  Transport,
} from '@modelcontextprotocol/client';
import { abortable, TimedOut, withTimeout } from 'agent-harness';
import { codeOf, explain } from '../../lib/errors.ts';
import type { Environment } from '../../lib/places.ts';
import { VERSION } from '../../lib/version.ts';
import type { McpConfig } from '../../settings/mcp-config.ts';

/** This is long enough for npx to fetch a server. */
const START_MS = 30_000;
const KEPT_STDERR = 300;

interface Connection {
  client: Client;
  tools: McpTool[];
}

/** An MCP server is started at first use, and again after any failure. A call is never sent twice. */
export class McpServer {
  readonly name: string;
  readonly config: McpConfig;
  readonly #env: Environment;
  readonly #admit: () => Promise<void>;
  #client: Client | undefined;
  #connecting: Promise<Connection> | undefined;
  #closing: Promise<unknown> = Promise.resolve();
  #stderr = '';

  /** `admit` is asked before each use, and rejects when the server may not be reached. */
  constructor(name: string, config: McpConfig, env: Environment, admit: () => Promise<void>) {
    this.#admit = admit;
    this.name = name;
    this.config = config;
    this.#env = env;
  }

  async tools(timeoutMs: number, signal: AbortSignal): Promise<McpTool[]> {
    return (await abortable(this.#connect(timeoutMs), signal)).tools;
  }

  async call(
    name: string,
    input: Record<string, unknown>,
    timeoutMs: number,
    signal: AbortSignal,
  ): Promise<CallToolResult> {
    const { client } = await abortable(this.#connect(timeoutMs), signal);
    try {
      return await client.callTool({ name, arguments: input }, { signal, timeout: timeoutMs });
    } catch (error) {
      // A number is the code of an answer, so that server is alive.
      if (!signal.aborted && !/^-\d+$/.test(codeOf(error) ?? '')) void this.close();
      throw this.#problem(error, timeoutMs);
    }
  }

  /** Resolves once its process has gone. */
  async close(): Promise<void> {
    const client = this.#client;
    this.#client = this.#connecting = undefined;
    await (this.#closing = Promise.allSettled([this.#closing, client?.close()]));
  }

  async #connect(timeoutMs: number): Promise<Connection> {
    await this.#admit().catch((error: unknown) => {
      void this.close();
      throw error;
    });
    const patience = Math.min(START_MS, timeoutMs);
    return (this.#connecting ??= withTimeout(patience, new AbortController().signal, () =>
      this.#start(),
    ).catch((error: unknown) => {
      void this.close();
      throw this.#problem(error, patience);
    }));
  }

  async #start(): Promise<Connection> {
    const { Client } = await import('@modelcontextprotocol/client');
    const transport = await this.#transport();
    const client = (this.#client = new Client({ name: 'jarvis', version: VERSION }));
    const connection: Connection = { client, tools: [] };
    const list = async (): Promise<void> => {
      connection.tools = (await client.listTools()).tools;
    };
    client.setNotificationHandler('notifications/tools/list_changed', () =>
      list().catch(() => undefined),
    );
    await client.connect(transport);
    await list();
    client.onclose = () => {
      if (this.#client === client) this.#client = this.#connecting = undefined;
    };
    return connection;
  }

  async #transport(): Promise<Transport> {
    const { config } = this;
    this.#stderr = '';
    if ('url' in config) {
      const sdk = await import('@modelcontextprotocol/client');
      const options = { requestInit: { headers: config.headers } };
      const url = new URL(config.url);
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- Servers still speak it.
      if (config.type === 'sse') return new sdk.SSEClientTransport(url, options);
      return new sdk.StreamableHTTPClientTransport(url, options);
    }
    const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
    const env = { ...this.#env, ...config.env } as Record<string, string>;
    const transport = new StdioClientTransport({
      ...config,
      env,
      cwd: config.cwd ?? env.HOME,
      stderr: 'pipe',
    });
    transport.stderr?.on(
      'data',
      (chunk) =>
        (this.#stderr = (this.#stderr + String(chunk))
          .slice(-KEPT_STDERR)
          .replace(/^(?=.{300})\S+/s, '')),
    );
    return transport;
  }

  #problem(error: unknown, timeoutMs: number): Error {
    const code = codeOf(error);
    const said = this.#stderr.trim() && ` It said: ${this.#stderr.trim()}`;
    const what =
      error instanceof TimedOut || code === 'REQUEST_TIMEOUT'
        ? `didn't answer within ${timeoutMs / 1000} seconds.`
        : code === 'CONNECTION_CLOSED'
          ? `stopped.${said}`
          : code === 'ENOENT' && 'command' in this.config
            ? whatIsMissing(this.config)
            : `failed: ${explain(error)}`;
    return new Error(`The MCP server ${this.name} ${what}`, { cause: error });
  }
}

function whatIsMissing({ command, cwd }: { command: string; cwd?: string }): string {
  return cwd && !existsSync(cwd)
    ? `can't start in ${cwd}, which doesn't exist.`
    : `needs ${command}. Install that.`;
}
