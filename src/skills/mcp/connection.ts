// This file holds the SDK, and so is loaded only when a server is first needed.
import {
  Client,
  InsufficientScopeError,
  ProtocolError,
  SdkHttpError,
  SseError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type AuthProvider,
  type Tool as McpTool,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Environment } from '../../lib/places.ts';
import { VERSION } from '../../lib/version.ts';
import type { McpConfig } from '../../settings/mcp-config.ts';

export interface Connection {
  client: Client;
  tools: McpTool[];
  /** Each names a tool that the protocol's rules leave out, and says why. */
  skipped: Set<string>;
}

export interface Connecting {
  config: McpConfig;
  /** A local server gets exactly this environment. */
  env: Environment;
  authProvider: AuthProvider | undefined;
  onStderr: (text: string) => void;
  /** This is called with each client that is tried, so that it can be closed from outside. */
  onClient: (client: Client) => void;
  signal: AbortSignal;
}

/** `handshake` is the protocol up to 2025, and `discovery` is that of 2026. `sse` is the oldest transport. */
type Way = 'handshake' | 'discovery' | 'sse';

/**
 * Tries each way that the server may speak, until it accepts one. The handshake comes before discovery, since the
 * SDK would start a local server twice to discover it, and some older servers fail at a request that they don't know.
 */
export async function connect(connecting: Connecting): Promise<Connection> {
  const { config } = connecting;
  const ways: Way[] = ['handshake', 'discovery'];
  if ('url' in config) ways.splice(/^sse$/i.test(config.type ?? '') ? 0 : ways.length, 0, 'sse');
  const refusals: unknown[] = [];
  for (const way of ways) {
    connecting.signal.throwIfAborted();
    const connection = clientFor(way);
    const { client } = connection;
    connecting.onClient(client);
    try {
      await client.connect(transportFor(way, connecting));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refusals.push(error);
      await client.close();
      continue;
    }
    connection.tools = (await client.listTools()).tools;
    return connection;
  }
  throw refusals[0];
}

export function httpStatusOf(error: unknown): number | undefined {
  return error instanceof SdkHttpError
    ? error.status
    : error instanceof SseError
      ? error.code
      : undefined;
}

/** Gives the scope that the server asked for, when it refused a token for having too little. */
export function missingScopeOf(error: unknown): string | undefined {
  return error instanceof InsufficientScopeError ? (error.requiredScope ?? '') : undefined;
}

/** Tells whether the server answered, and may only have disliked the protocol or the transport. */
function isRefusal(error: unknown): boolean {
  const status = httpStatusOf(error);
  if (status !== undefined) return status < 500 && ![401, 403, 429].includes(status);
  return (
    error instanceof ProtocolError ||
    (error instanceof Error && error.message.includes('protocol version is not supported'))
  );
}

function clientFor(way: Way): Connection {
  const client = new Client(
    { name: 'jarvis', version: VERSION },
    {
      versionNegotiation: { mode: way === 'discovery' ? 'auto' : 'legacy' },
      listChanged: {
        tools: {
          debounceMs: 0,
          onChanged(_, tools) {
            if (tools) connection.tools = tools;
          },
        },
      },
      // Left out, the SDK would print to stdout, in the middle of a command's JSON.
      logger: {
        warn(message: unknown) {
          const [, tool, reason] =
            /excluding tool '(.*)' from \S+ (.*)/.exec(String(message)) ?? [];
          if (tool && reason) connection.skipped.add(`${tool} is left out: ${reason}`);
        },
      },
    },
  );
  const connection: Connection = { client, tools: [], skipped: new Set() };
  return connection;
}

function transportFor(way: Way, { config, env, authProvider, onStderr }: Connecting): Transport {
  if ('url' in config) {
    const options = { requestInit: { headers: config.headers }, authProvider };
    const url = new URL(config.url);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Servers still speak it.
    if (way === 'sse') return new SSEClientTransport(url, options);
    return new StreamableHTTPClientTransport(url, options);
  }
  const transport = new StdioClientTransport({
    command: config.command,
    args: config.args,
    env: env as Record<string, string>,
    cwd: config.cwd ?? env.HOME,
    stderr: 'pipe',
  });
  transport.stderr?.on('data', (chunk) => {
    onStderr(String(chunk));
  });
  return transport;
}
