import { existsSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { CallToolResult, Client, Tool as McpTool } from '@modelcontextprotocol/client';
import { abortable, TimedOut, withTimeout } from 'agent-harness';
import { codeOf, explain, Problem } from '../../lib/errors.ts';
import { readText } from '../../lib/files/read-start.ts';
import type { Environment } from '../../lib/places.ts';
import { hide } from '../../lib/secrets/mask.ts';
import { withoutKeys } from '../../lib/secrets/mcp-file.ts';
import { maskSecrets } from '../../lib/secrets/secret-shapes.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import type { McpConfig } from '../../settings/mcp-config.ts';
import type { Connection } from './connection.ts';
import { SignInNeeded, type SignIn } from './sign-in/sign-in.ts';

/** This is long enough for npx to fetch a server. */
const START_MS = 30_000;
const KEPT_STDERR = 300;
const MAX_REASON = 500;
const MAX_ENV_FILE_BYTES = 64_000;

export interface ServerParts {
  env: Environment;
  /** It is asked before each use, and rejects when the server may not be reached. */
  admit: () => Promise<void>;
  /** Takes keys that must be kept out of prompts and logs. */
  learnKeys: (keys: Environment) => void;
  /** Only a remote server whose entry gives no credentials has this. */
  signIn: SignIn | undefined;
}

/** An MCP server is started at first use, and again after any failure. A call that it has accepted is never sent twice. */
export class McpServer {
  readonly name: string;
  readonly config: McpConfig;
  readonly #parts: ServerParts;
  #client: Client | undefined;
  #connecting: Promise<Connection> | undefined;
  #starting = new AbortController();
  #closing: Promise<unknown> = Promise.resolve();
  /** The connection was made under this sign-in. */
  #signInId: string | undefined;
  #stderr = '';
  #fromEnvFile: Environment = {};

  constructor(name: string, config: McpConfig, parts: ServerParts) {
    this.name = name;
    this.config = config;
    this.#parts = parts;
  }

  get signIn(): SignIn | undefined {
    return this.#parts.signIn;
  }

  get isRunning(): boolean {
    return this.#connecting !== undefined;
  }

  /** Gives the tools that its entry lets through, and a sentence for each that had to be left out. */
  async tools(
    timeoutMs: number,
    signal: AbortSignal,
  ): Promise<{ tools: McpTool[]; problems: string[] }> {
    const { tools, skipped } = await abortable(this.#connect(timeoutMs), signal);
    const { includeTools, excludeTools } = this.config;
    const problems = [...skipped].map((why) => `The MCP server ${this.name}: its tool ${why}.`);
    if (tools.length + skipped.size === 0)
      problems.push(
        `The MCP server ${this.name} has no tools, and Jarvis doesn't use resources or prompts.`,
      );
    const isWanted = ({ name }: McpTool): boolean =>
      (includeTools?.includes(name) ?? true) && !excludeTools?.includes(name);
    return { tools: tools.filter(isWanted), problems };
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
      throw await this.#problem(error, timeoutMs);
    }
  }

  /** Resolves once its process has gone. */
  async close(): Promise<void> {
    const client = this.#client;
    this.#starting.abort(new Error('it was closed while it started.'));
    this.#client = this.#connecting = undefined;
    await (this.#closing = Promise.allSettled([this.#closing, client?.close()]));
  }

  async #connect(timeoutMs: number): Promise<Connection> {
    await this.#parts.admit().catch((error: unknown) => {
      void this.close();
      throw error;
    });
    // The keyring may ask for its password here, which must not count as the server being slow.
    const signInId = await this.signIn?.load();
    if (signInId !== this.#signInId) void this.close();
    this.#signInId = signInId;
    if (this.#connecting) return this.#connecting;
    const patience = Math.min(START_MS, timeoutMs);
    const starting = (this.#starting = new AbortController());
    return (this.#connecting = withTimeout(patience, starting.signal, (signal) =>
      this.#start(signal),
    ).catch(async (error: unknown) => {
      if (!starting.signal.aborted) void this.close();
      throw await this.#problem(error, patience);
    }));
  }

  async #start(signal: AbortSignal): Promise<Connection> {
    const { connect } = await import('./connection.ts');
    this.#stderr = '';
    const connection = await connect({
      config: this.config,
      env: await this.#environment(),
      authProvider: this.signIn,
      onStderr: (text) => {
        this.#stderr = (this.#stderr + text).slice(-KEPT_STDERR).replace(/^(?=.{300})\S+/s, '');
      },
      onClient: (client) => (this.#client = client),
      signal,
    });
    connection.client.onclose = () => {
      if (this.#client === connection.client) this.#client = this.#connecting = undefined;
    };
    return connection;
  }

  async #environment(): Promise<Environment> {
    if ('url' in this.config) return {};
    const { env, envFile } = this.config;
    const text = envFile ? await readText(envFile, MAX_ENV_FILE_BYTES) : '';
    if (text === undefined) throw new Problem(`its "envFile", ${String(envFile)}, doesn't exist.`);
    const fromFile = (this.#fromEnvFile = parseEnv(text));
    this.#parts.learnKeys(fromFile);
    return { ...this.#parts.env, ...fromFile, ...env };
  }

  async #problem(error: unknown, timeoutMs: number): Promise<Error> {
    if (error instanceof SignInNeeded) return error;
    const { httpStatusOf, missingScopeOf } = await import('./connection.ts');
    const scope = missingScopeOf(error);
    if (scope !== undefined && this.signIn) return this.signIn.askForScope(scope);
    const what =
      httpStatusOf(error) === 401
        ? this.signIn
          ? 'refused your sign-in. Sign in again.'
          : 'refused the request. Check the key in its "headers", under MCP servers in Settings.'
        : this.#whatHappened(error, timeoutMs);
    // A server may quote its key or its own command line, and this sentence is shown and printed as it is.
    const { secrets } = withoutKeys([this.config, { env: this.#fromEnvFile }]);
    const shown = await maskSecrets(hide(what, secrets));
    return new Error(`The MCP server ${this.name} ${shown}`, { cause: error });
  }

  #whatHappened(error: unknown, timeoutMs: number): string {
    const code = codeOf(error);
    if (error instanceof TimedOut || code === 'REQUEST_TIMEOUT')
      return `didn't answer within ${timeoutMs / 1000} seconds.`;
    const said = this.#stderr.trim() && ` It said: ${this.#stderr.trim()}`;
    if (code === 'CONNECTION_CLOSED') return `stopped.${said}`;
    if (code === 'ENOENT' && 'command' in this.config) return whatIsMissing(this.config);
    // A web server's refusal may be a whole page. The cut falls between words, so that no key is halved.
    const reason = explain(error);
    return `failed: ${reason.length > MAX_REASON ? reason.slice(0, MAX_REASON).replace(/\S*$/, '…') : reason}`;
  }
}

function whatIsMissing({ command, cwd }: { command: string; cwd?: string }): string {
  if (cwd && !existsSync(cwd)) return `can't start in ${cwd}, which doesn't exist.`;
  // Most servers are started through one of these two.
  return `needs ${command}. ${['npx', 'uvx'].includes(command) ? howToInstall(command) : 'Install that.'}`;
}
