import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { scratch } from './home.ts';
import { firstLine, run, start } from './processes.ts';

const AT_JARVIS = [
  '--session',
  '--dest',
  'org.jarvis.Assistant',
  '--object-path',
  '/org/jarvis/Assistant',
];
const BUS = 'org.freedesktop.DBus';
const AT_BUS = ['--session', '--dest', BUS, '--object-path', '/'];

/** A private session bus. It starts the machine's services only if it is told which environment they get. */
export async function startBus(cleanUp = onTestFinished, { servicesGet } = {}) {
  const folder = scratch(cleanUp);
  const config = join(folder, 'bus.conf');
  writeFileSync(
    config,
    `<busconfig><type>session</type><listen>unix:path=${folder}/bus</listen><auth>EXTERNAL</auth>
     ${servicesGet ? '<standard_session_servicedirs/>' : ''}
     <limit name="max_replies_per_connection">50000</limit>
     <policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy></busconfig>`,
  );
  const launch = () =>
    start('dbus-daemon', [`--config-file=${config}`, '--nofork', '--print-address'], {
      env: servicesGet,
      cleanUp,
    });
  let daemon = launch();
  await firstLine(daemon);
  // With no id in it, as on a real desktop, so that it holds for a bus that has restarted.
  const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${folder}/bus` };
  const full = { ...process.env, LANG: 'C.UTF-8', ...env };
  const gdbus = (verb, ...args) => run('gdbus', [verb, ...AT_JARVIS, ...args], full);
  const property = (name) =>
    gdbus('call', '--method', 'org.freedesktop.DBus.Properties.Get', 'org.jarvis.Assistant1', name);
  const state = () =>
    property('State').then(
      (text) => /'(\w+)'/.exec(text)[1],
      () => 'off',
    );
  return {
    env,
    gdbus,
    stop: () => daemon.stop(),
    async restart() {
      await daemon.stop();
      await firstLine((daemon = launch()));
    },
    /** The process that has Jarvis's name, if one does. */
    owner: () =>
      run(
        'gdbus',
        ['call', ...AT_BUS, '--method', `${BUS}.GetConnectionUnixProcessID`, AT_JARVIS[2]],
        full,
      ).then(
        (text) => Number(/ (\d+)/.exec(text)[1]),
        () => undefined,
      ),
    property,
    state,
    call: (method, ...args) =>
      gdbus('call', '--method', `org.jarvis.Assistant1.${method}`, ...args),
    reaches: (wanted) => expect.poll(state).toBe(wanted),
    /** Gives a function that lists the signals so far, as gdbus prints them. */
    async monitor() {
      const monitor = start('stdbuf', ['-oL', 'gdbus', 'monitor', ...AT_JARVIS], { env: full });
      await expect.poll(() => monitor.stdout).toContain('is owned by');
      return () =>
        [...monitor.stdout.matchAll(/^\/org\S+ [\w.]+\.(\w+ \(.*)$/gm)].map(([, signal]) => signal);
    },
  };
}
