import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFailed, onTestFinished } from 'vitest';
import { BUS_DAEMON } from '../../src/platform/dbus/bus.ts';
import { LazyBus } from '../../src/platform/dbus/lazy-bus.ts';
import { startBus } from '../../test/support/bus.ts';
import { makeHome, ROOT, scratch } from '../../test/support/home.ts';
import { run, start } from '../../test/support/processes.ts';
import { mockTemplate } from '../../test/support/services.ts';

/** Linux numbers the keys so, whatever the layout. The letters are named as on a US keyboard. */
const KEY_CODES = {
  escape: 1,
  backspace: 14,
  tab: 15,
  enter: 28,
  ctrl: 29,
  a: 30,
  j: 36,
  shift: 42,
  x: 45,
  c: 46,
  v: 47,
  alt: 56,
  space: 57,
  home: 102,
  left: 105,
  end: 107,
  super: 125,
};

/** Makes the user's keyboard from a function that presses or releases one key. A chord is written as "ctrl+alt+space". */
export function keyboardOf(send) {
  const codesOf = (chord) => chord.split('+').map((name) => KEY_CODES[name.toLowerCase()]);
  const keyDown = async (chord) => {
    for (const code of codesOf(chord)) await send(code, true);
  };
  const keyUp = async (chord) => {
    for (const code of codesOf(chord).reverse()) await send(code, false);
  };
  return { keyDown, keyUp, press: (chord) => keyDown(chord).then(() => keyUp(chord)) };
}

export const resultFile = (name) => join(ROOT, 'test-results', name);

/**
 * Starts what every desktop stands on: the two buses, AT-SPI, and PipeWire with a microphone and a speaker.
 * Only logind is a mock. The desktop and Jarvis share `home`, since a portal looks there for Jarvis's launcher.
 */
export async function startSession(variables) {
  const home = makeHome();
  const runtime = join(scratch(), 'run');
  mkdirSync(runtime, { mode: 0o700 });
  const system = await startBus();
  await mockTemplate(system, 'logind', 'org.freedesktop.login1');
  const env = {
    DBUS_SYSTEM_BUS_ADDRESS: system.env.DBUS_SESSION_BUS_ADDRESS,
    XDG_RUNTIME_DIR: runtime,
    XDG_SESSION_TYPE: 'wayland',
    GSETTINGS_BACKEND: 'keyfile',
    GSK_RENDERER: 'cairo',
    ...variables,
  };
  const own = () => Object.assign(home.env, env);
  const bus = await startBus(onTestFinished, { servicesGet: own() });
  Object.assign(env, bus.env);

  const tool = (command, ...args) => run(command, args, own());
  const serve = (command, ...args) => {
    const server = start(command, args, { env: own() });
    onTestFailed(() => writeFileSync(resultFile(`${basename(command)}.log`), server.stderr));
    return server;
  };
  const session = LazyBus.session(env);
  onTestFinished(() => session[Symbol.dispose]());
  const owned = (name) => expect.poll(() => session.names()).toContain(name);
  const takeOver = async (name, command) => {
    const names = session.at(BUS_DAEMON);
    const owner = () => names.call('GetNameOwner', 's', name);
    // A copy that the bus began to start too early must be up first, or it would take the name afterwards.
    await names.call('StartServiceByName', 'su', name, 0).catch(() => undefined);
    const early = await owner().catch(() => undefined);
    serve(command, '--replace');
    // The bus may start yet another meanwhile. That one has the display too, so either will do.
    await expect.poll(owner).not.toBe(early);
  };

  serve('/usr/libexec/at-spi-bus-launcher', '--launch-immediately');
  await Promise.all([owned('org.a11y.Bus'), startSound({ runtime, tool, serve })]);
  return {
    home,
    env,
    bus,
    system,
    session,
    tool,
    serve,
    owned,
    /** Starts a portal in place of one that the bus may have started too early to find the display. */
    takeOver,
    /** Gives the services that the bus starts the variables that the compositor has added. */
    publishEnvironment: () => tool('dbus-update-activation-environment', '--all'),
    /** Plays a file into the microphone. */
    speak: (file) => tool('paplay', '-d', 'mic', '--latency-msec=100', file),
    /** Records the speaker until the returned function is called, which gives the file. */
    async record() {
      const file = join(scratch(), 'speaker.wav');
      const format = ['--rate=16000', '--channels=1', '--file-format=wav', '--latency-msec=20'];
      const recorder = serve('parec', '-d', 'speaker.monitor', '-n', 'recorder', ...format, file);
      await expect.poll(() => tool('pactl', 'list', 'source-outputs')).toContain('recorder');
      return () => recorder.stop('SIGINT').then(() => file);
    },
  };
}

async function startSound({ runtime, tool, serve }) {
  const works = (...args) => expect.poll(() => tool('pactl', ...args)).toBeTypeOf('string');
  serve('pipewire');
  await expect.poll(() => readdirSync(runtime)).toContain('pipewire-0');
  serve('wireplumber');
  serve('pipewire-pulse');
  await works('info');
  for (const sink of ['speaker', 'mic'])
    await tool('pactl', 'load-module', 'module-null-sink', `sink_name=${sink}`);
  await tool(
    'pactl',
    'load-module',
    'module-remap-source',
    'master=mic.monitor',
    'source_name=headset',
    'source_properties=device.description=Headset',
  );
  await works('set-default-sink', 'speaker');
  await works('set-default-source', 'headset');
}
