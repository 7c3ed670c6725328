import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join, relative } from 'node:path';
import { pipeline } from 'node:stream';
import { quote } from 'shell-quote';
import { ROOT } from '../../test/support/home.ts';
import { OPEN, start } from '../../test/support/processes.ts';

const AS_TESTER = 'unshare --net setpriv --reuid=1000 --regid=1000 --clear-groups env -i';

/** A bare Debian 13 that lasts until `cleanUp`, where root and an ordinary user can take turns. */
export function startDebian13(cleanUp) {
  mkdirSync(join(ROOT, 'test-results'), { recursive: true });
  const shared = mkdtempSync(join(ROOT, 'test-results/debian-'));
  chmodSync(shared, 0o777);
  cleanUp(() => rmSync(shared, { recursive: true }));
  const shell = start(join(ROOT, 'scripts/debian13'), ['--clean', '--as-root', 'bash', 'true'], {
    input: OPEN,
    cleanUp: () => undefined,
  });
  cleanUp(async () => {
    shell.child.stdin.end();
    await shell.exited;
  });

  let count = 0;
  /** Runs lines that must succeed, and gives what they print. Only root has the network. */
  async function asRoot(lines) {
    const name = `step-${++count}`;
    const file = (ending) => join(shared, `${name}.${ending}`);
    writeFileSync(file('sh'), lines);
    const [script, out, err] = ['sh', 'out', 'err'].map((ending) => quote([file(ending)]));
    shell.child.stdin.write(
      `(bash -eo pipefail ${script} </dev/null >${out} 2>${err}; echo "${name} ended with $?") &\n`,
    );
    let code;
    while (!(code = new RegExp(`${name} ended with (\\d+)\n`).exec(shell.stderr)?.[1])) {
      if (shell.child.exitCode !== null) throw new Error(`Debian 13 ended: ${shell.stderr}`);
      await Promise.race([once(shell.child.stderr, 'data'), shell.exited]);
    }
    const [printed, errors] = ['out', 'err'].map((ending) => readFileSync(file(ending), 'utf8'));
    if (code !== '0') throw new Error(`${lines}\nexited with ${code}: ${printed}${errors}`);
    return printed.trim();
  }

  /** Gives a function that runs lines as an ordinary user, who has a new home folder and a session bus. */
  async function addUser(name, extraEnv = {}) {
    const [home, runtime] = [`/home/${name}`, `/run/user-${name}`];
    await asRoot(`install -d -o 1000 -g 1000 -m 700 ${home} ${runtime}`);
    const env = {
      HOME: home,
      PATH: '/usr/bin',
      LANG: 'C.UTF-8',
      XDG_RUNTIME_DIR: runtime,
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${runtime}/bus`,
      ...extraEnv,
    };
    const words = Object.entries(env).map((pair) => pair.join('='));
    const asUser = (lines) =>
      asRoot(`${AS_TESTER} ${quote([...words, 'bash', '-eo', 'pipefail', '-c', `cd\n${lines}`])}`);
    await asUser('dbus-daemon --session --fork --address="$DBUS_SESSION_BUS_ADDRESS"');
    return asUser;
  }

  /**
   * Lets programs in there use a test desktop's display and sound, and gives their environment.
   * The servers stay outside, where their libraries can't make up for one that a package fails to name.
   */
  async function borrow(desktop) {
    const display = `/tmp/.X11-unix/X${desktop.env.DISPLAY.slice(1)}`;
    const [screen, sound] = ['x11', 'pulse'].map((name) => join(shared, name));
    const relay = createServer((client) =>
      pipeline(client, connect(display), client, () => undefined),
    );
    // A socket's path can have only 107 bytes.
    relay.listen({ path: relative('.', screen), writableAll: true });
    cleanUp(() => void relay.close());
    await once(relay, 'listening');
    const module = ['module-native-protocol-unix', 'auth-anonymous=1', `socket="${sound}"`];
    await desktop.tool('pactl', 'load-module', ...module);
    await asRoot(quote(['ln', '-s', screen, display]));
    return { DISPLAY: desktop.env.DISPLAY, PULSE_SERVER: `unix:${sound}` };
  }

  return { shared, asRoot, addUser, borrow };
}
