import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { withTimeout } from 'agent-harness';
import { Problem } from '../../lib/errors.ts';
import type { Programs } from '../../lib/processes/programs.ts';

const NEEDS = ['slirp4netns', 'ip', 'unshare', 'nsenter'] as const;
type Program = (typeof NEEDS)[number];
/** slirp4netns passes queries to this address on to the machine's own resolver. */
export const NAME_SERVER = '10.0.2.3';
const START_MS = 10_000;
/** Multicast and broadcast come back to the machine that sends them. */
const ALWAYS_BLOCKED = ['0.0.0.0/8', '224.0.0.0/3'];
/** This matches a line of `ip route` for addresses that lead to this machine. */
const OWN_ROUTE = /^(?:local|broadcast) (?!127\.)(\d+\.[\d./]+) /;

/** Lists the programs that a private network needs and this machine lacks. */
export function missingForNetwork(programs: Programs): string[] {
  return NEEDS.filter((program) => !programs.find(program));
}

/**
 * A network namespace that reaches other machines through slirp4netns, and never this one. Loopback and
 * abstract sockets are its own, and each of this machine's addresses has a route that forbids it. A sandbox
 * started in it has a user namespace of its own, and so can't change those routes.
 */
export class PrivateNetwork implements Disposable {
  readonly #programs: Programs;
  readonly #over = new AbortController();
  #namespace = '';

  private constructor(programs: Programs) {
    this.#programs = programs;
  }

  static async start(programs: Programs): Promise<PrivateNetwork> {
    const network = new PrivateNetwork(programs);
    try {
      await network.#connect();
      return network;
    } catch (error) {
      network[Symbol.dispose]();
      throw error;
    }
  }

  /** Gives the command line that runs a command in this network. */
  enter(command: string[]): [string, ...string[]] {
    const options = ['--target', this.#namespace, '--user', '--net', '--preserve-credentials'];
    return [this.#path('nsenter'), ...options, ...command];
  }

  /** Cuts the connection. */
  [Symbol.dispose](): void {
    this.#over.abort();
  }

  async #connect(): Promise<void> {
    const programs = this.#programs;
    // The watch begins before the addresses are listed, so that none falls between the two.
    const watch = programs.lines(this.#path('ip'), ['-4', 'monitor', 'route'], this.#over.signal);
    const changes = watch[Symbol.asyncIterator]();
    const holder = await this.#run('unshare', [
      '--map-root-user',
      '--net',
      'sh',
      '-c',
      'echo >&3; exec cat',
    ]);
    this.#namespace = String(holder.pid);
    await this.#run('slirp4netns', [
      '--configure',
      '--mtu=65520',
      '--disable-host-loopback',
      '--enable-sandbox',
      '--enable-seccomp',
      '--ready-fd=3',
      '--exit-fd=0',
      this.#namespace,
      'tap0',
    ]);
    const routes = await programs.output(this.#path('ip'), '-4', 'route', 'show', 'table', 'all');
    const own = routes.split('\n').flatMap((line) => OWN_ROUTE.exec(line)?.[1] ?? []);
    for (const address of new Set([...ALWAYS_BLOCKED, ...own])) await this.#block(address);
    // Without the watch a new address would be open, so the connection ends with it.
    void this.#blockNew({ [Symbol.asyncIterator]: () => changes })
      .catch(() => undefined)
      .finally(this[Symbol.dispose].bind(this));
  }

  /** The machine gains addresses when it joins another network, or starts a VPN or a container. */
  async #blockNew(changes: AsyncIterable<string>): Promise<void> {
    for await (const line of changes) {
      const address = OWN_ROUTE.exec(line)?.[1];
      if (address) await this.#block(address);
    }
  }

  async #block(address: string): Promise<void> {
    await this.#programs.output(
      ...this.enter([this.#path('ip'), 'route', 'replace', 'prohibit', address]),
    );
  }

  /** Waits until the program writes to descriptor 3. It ends when its input closes, as that does if Jarvis dies. */
  async #run(name: Program, args: string[]): Promise<ChildProcess> {
    const child = spawn(this.#path(name), args, {
      env: { PATH: '/usr/bin:/bin' },
      stdio: ['pipe', 'ignore', 'pipe', 'pipe'],
      signal: this.#over.signal,
      killSignal: 'SIGKILL',
    });
    let said = '';
    child.on('error', (error) => (said += error.message));
    child.stderr?.on('data', (chunk) => (said = (said + String(chunk)).slice(-300)));
    const ready = await withTimeout(START_MS, this.#over.signal, () =>
      Promise.race([
        once(child.stdio[3] as Readable, 'data').then(() => true),
        once(child, 'close').then(() => false),
      ]),
    ).catch(() => false);
    if (!ready) throw new Problem(`The private desktop's network didn't start. ${said.trim()}`);
    return child;
  }

  #path(name: Program): string {
    return this.#programs.find(name) ?? name;
  }
}
