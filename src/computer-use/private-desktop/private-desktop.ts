import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { withTimeout } from 'agent-harness';
import type { BackEnd } from '../screen.ts';
import { x11BackEnd } from '../x11-screen.ts';
import { Accessibility } from '../../platform/screen/accessibility.ts';
import { LazyBus } from '../../platform/dbus/lazy-bus.ts';
import { Problem } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { isWithin } from '../../lib/places.ts';
import { tryBubblewrap } from '../../lib/processes/bubblewrap.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import { missingForNetwork, NAME_SERVER, PrivateNetwork } from './private-network.ts';

export const PRIVATE_HOME = '/home/private';
const START_MS = 30_000;
const NEEDS = ['bwrap', 'Xvfb', 'openbox', 'dbus-daemon'];
const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib64', '/opt', '/var/cache/fontconfig'];
const ETC = [
  'alternatives',
  'chromium',
  'chromium.d',
  'dbus-1',
  'fonts',
  'group',
  'gtk-3.0',
  'ld.so.cache',
  'localtime',
  'machine-id',
  'nsswitch.conf',
  'passwd',
  'X11',
  'xdg',
];
const ETC_FOR_NETWORK = ['hosts', 'ssl/certs', 'ca-certificates', 'pki/tls/certs', 'pki/ca-trust'];

/** Each line on its input is a command to start. When the input closes, it all ends. */
const SESSION = `
await() { until "$@"; do sleep 0.05; done; }
Xvfb "$DISPLAY" -screen 0 1280x800x24 -nolisten tcp -nolisten local -noreset >&2 &
dbus-daemon --session --address="$DBUS_SESSION_BUS_ADDRESS" --nofork >&2 &
await test -S "/tmp/.X11-unix/X\${DISPLAY#:}" -a -S "$XDG_RUNTIME_DIR/bus"
openbox --startup 'echo ready' </dev/null &
while read -r line; do sh -c "$line" </dev/null >/dev/null 2>&1 & done`;

/** An X server and its applications in a sandbox, which has nothing of the user's and ends with this process. */
export class PrivateDesktop {
  readonly home: string;
  readonly ended: Promise<unknown>;
  readonly #sockets: string;
  readonly #display: number;
  readonly #child: ChildProcessByStdio<Writable, Readable, Readable>;

  private constructor(
    folder: string,
    bwrap: string,
    network: PrivateNetwork | undefined,
    programs: Programs,
  ) {
    this.home = join(folder, 'home');
    this.#sockets = join(folder, 'run');
    // With the number of the user's display, its programs would be taken for those of the user's desktop.
    this.#display = randomInt(20_000, 50_000);
    const env = {
      PATH: '/usr/local/bin:/usr/bin:/bin',
      HOME: PRIVATE_HOME,
      LANG: programs.env.LANG ?? 'C.UTF-8',
      DISPLAY: `:${this.#display}`,
      XDG_RUNTIME_DIR: this.#sockets,
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${this.#sockets}/bus`,
      GIO_USE_VFS: 'local',
      ACCESSIBILITY_ENABLED: '1',
    };
    const shown = [
      ...SYSTEM,
      ...[...ETC, ...(network ? ETC_FOR_NETWORK : [])].map((name) => `/etc/${name}`),
    ];
    const [uid, gid] = [process.getuid?.(), process.getgid?.()];
    const options = [
      ['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
      // The network that it keeps is the private one, whose owner is root there. The user stays who they are.
      network ? ['--share-net', '--unshare-user', '--uid', String(uid), '--gid', String(gid)] : [],
      network ? ['--ro-bind', join(folder, 'resolv.conf'), '/etc/resolv.conf'] : [],
      ['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
      ...shown.map((path) => ['--ro-bind-try', path, path]),
      ['--bind', this.home, PRIVATE_HOME, '--chdir', PRIVATE_HOME],
      // It has the same path inside, so that an address from there holds here.
      [
        '--bind',
        this.#sockets,
        this.#sockets,
        '--bind',
        join(this.#sockets, 'x'),
        '/tmp/.X11-unix',
      ],
    ].flat();
    const sandbox: [string, ...string[]] = [bwrap, ...options, 'sh', '-c', SESSION];
    const [program, ...args] = network?.enter(sandbox) ?? sandbox;
    this.#child = spawn(program, args, { env, stdio: 'pipe' });
    this.#child.stdin.on('error', () => undefined);
    this.ended = once(this.#child, 'exit')
      .catch(() => undefined)
      .finally(() => network?.[Symbol.dispose]());
  }

  static async start(
    folder: string,
    network: boolean,
    programs: Programs,
  ): Promise<PrivateDesktop> {
    const missing = [
      ...NEEDS.filter((program) => !programs.find(program)),
      ...(network ? missingForNetwork(programs) : []),
    ];
    if (missing.length > 0)
      throw new Problem(
        `A private desktop${network ? ' with a network' : ''} needs ${missing.join(', ')}. ${howToInstall(...missing)}`,
      );
    const bwrap = tryBubblewrap(programs, 'sealed');
    if (!bwrap.works)
      throw new Problem(`A private desktop needs a sandbox. ${bwrap.cause} ${bwrap.fix}`);
    for (const path of ['home', 'run/x'])
      await mkdir(join(folder, path), { recursive: true, mode: 0o700 });
    if (network) await writeFile(join(folder, 'resolv.conf'), `nameserver ${NAME_SERVER}\n`);
    const connection = network ? await PrivateNetwork.start(programs) : undefined;
    const desktop = new PrivateDesktop(folder, bwrap.path, connection, programs);
    const { stdout, stderr } = desktop.#child;
    let said = '';
    stderr.on('data', (chunk) => (said = (said + String(chunk)).slice(-300)));
    const ready = await withTimeout(START_MS, new AbortController().signal, () =>
      Promise.race([once(stdout, 'data').then(() => true), desktop.ended.then(() => false)]),
    ).catch(() => false);
    stdout.resume();
    if (ready) return desktop;
    await desktop.end();
    throw new Problem(`The private desktop didn't start. ${said.trim()}`);
  }

  readonly backEnd: BackEnd = {
    lacks: () => Promise.resolve(undefined),
    open: async (purpose, signal) => {
      const tree = async (): Promise<Accessibility> => {
        using session = new LazyBus(`unix:path=${await this.#own(join(this.#sockets, 'bus'))}`);
        return await Accessibility.open(
          session,
          async (address) =>
            `unix:path=${await this.#own(/^unix:path=([^,;]+)/.exec(address)?.[1] ?? '/')}`,
        );
      };
      return x11BackEnd(await this.#own(join(this.#sockets, 'x', `X${this.#display}`)), tree).open(
        purpose,
        signal,
      );
    },
  };

  launch(shellLine: string): void {
    this.#child.stdin.write(`${shellLine}\n`);
  }

  async end(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.ended;
  }

  /** A program inside could leave a link to one of the user's own sockets. */
  async #own(socket: string): Promise<string> {
    const { path } = await resolveLinks(socket);
    if (isWithin(path, this.#sockets) && !/[,;%]/.test(path)) return path;
    throw new Problem('The private desktop has been tampered with. Close it.');
  }
}
