import { expect } from 'vitest';
import { run, start } from './processes.ts';

/** A service from python-dbusmock on a private bus, for those that can't run in a test. */
export async function mockService(
  bus,
  name,
  path,
  { methods = {}, properties, iface = name, objects = [] } = {},
) {
  const env = { ...bus.env, PATH: '/usr/bin:/bin' };
  const server = start(
    'stdbuf',
    ['-oL', '/usr/bin/python3', '-u', '-m', 'dbusmock', name, path, iface],
    { env },
  );
  const call = (at, method, ...args) =>
    run('gdbus', ['call', '--session', '-d', name, '-o', at, '-m', method, ...args], env);
  const mock = (method, ...args) => call(path, `org.freedesktop.DBus.Mock.${method}`, ...args);
  await expect.poll(() => mock('ClearCalls')).toBeDefined();
  const define = (method, input, output, code) =>
    mock('AddMethod', iface, method, `'${input}'`, `'${output}'`, JSON.stringify(code));
  for (const [method, definition] of Object.entries(methods)) await define(method, ...definition);
  if (properties) await mock('AddProperties', iface, properties);
  for (const object of objects) await mock('AddObject', ...object);
  return { ...server, call, define, log: () => server.stdout };
}

/** One of python-dbusmock's own templates. They expect a system bus, which `bus` stands for. */
export async function mockTemplate(bus, template, name, parameters = {}) {
  const env = { DBUS_SYSTEM_BUS_ADDRESS: bus.env.DBUS_SESSION_BUS_ADDRESS, PATH: '/usr/bin:/bin' };
  const server = start(
    '/usr/bin/python3',
    [
      '-u',
      '-m',
      'dbusmock',
      '--system',
      '--template',
      template,
      '--parameters',
      JSON.stringify(parameters),
    ],
    { env },
  );
  const call = (path, method, ...args) =>
    run('gdbus', ['call', '--system', '-d', name, '-o', path, '-m', method, ...args], env);
  await expect.poll(() => call('/', 'org.freedesktop.DBus.Peer.Ping')).toBeDefined();
  return { call, log: () => server.stdout };
}

/** logind with the session that the real one calls "auto". It sets the brightness of the devices in the folder `backlights`. */
export async function mockLogind(bus, backlights = undefined) {
  const write = `with open("${backlights}/%s/brightness" % args[1], "w") as file: file.write("%d" % args[2])`;
  const logind = await mockTemplate(bus, 'logind', 'org.freedesktop.login1');
  const [path, iface] = ['/org/freedesktop/login1/session/auto', 'org.freedesktop.login1.Session'];
  await logind.call(
    '/org/freedesktop/login1',
    'org.freedesktop.DBus.Mock.AddObject',
    path,
    iface,
    "{'LockedHint': <false>, 'Active': <true>}",
    `[('SetBrightness', 'ssu', '', '${backlights ? write : ''}')]`,
  );
  return {
    ...logind,
    set: (property, value) =>
      logind.call(path, 'org.freedesktop.DBus.Properties.Set', iface, property, `<${value}>`),
  };
}

export const asSystemBus = (bus) => ({ DBUS_SYSTEM_BUS_ADDRESS: bus.env.DBUS_SESSION_BUS_ADDRESS });

/** A real notification daemon, which prints what it is sent. */
export async function startDunst(desktop) {
  const dunst = start('stdbuf', ['-oL', 'dunst', '-print', '-config', '/dev/null'], {
    env: { ...desktop.env, PATH: '/usr/bin:/bin', LANG: 'C.UTF-8' },
  });
  const call = (method, ...args) =>
    desktop.tool(
      'gdbus',
      'call',
      '--session',
      '-d',
      'org.freedesktop.Notifications',
      '-o',
      '/org/freedesktop/Notifications',
      '-m',
      method,
      ...args,
    );
  await expect
    .poll(() => call('org.freedesktop.Notifications.GetServerInformation'))
    .toContain('dunst');
  return {
    call,
    bodies: () => [...dunst.stdout.matchAll(/^\tbody: '(.*)'$/gm)].map(([, body]) => body),
  };
}
