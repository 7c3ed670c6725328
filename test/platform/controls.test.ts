// Every service here is python-dbusmock on a private bus.
import { chmodSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Programs } from '../../src/lib/processes/programs.ts';
import { LazyBus } from '../../src/platform/dbus/lazy-bus.ts';
import { Backlight } from '../../src/platform/hardware/backlight.ts';
import { bluetooth, wifi } from '../../src/platform/hardware/radios.ts';
import { BluetoothBlock } from '../../src/platform/hardware/rfkill.ts';
import { doNotDisturb } from '../../src/platform/notifications/do-not-disturb.ts';
import { Media } from '../../src/platform/sound/media.ts';
import { SoundServer } from '../../src/platform/sound/sound.ts';
import { startBus } from '../support/bus.ts';
import { makeHome } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { asSystemBus, mockLogind, mockService } from '../support/services.ts';

/** A machine with one bus for everything, and only these programs. */
async function machine(files = {}, scripts = {}) {
  const [bus, home] = [await startBus(), makeHome(files)];
  for (const [name, text] of Object.entries(scripts)) {
    home.write(`bin/${name}`, `#!/bin/sh\n${text}\n`);
    chmodSync(home.path(`bin/${name}`), 0o755);
  }
  const lazy = LazyBus.session(bus.env);
  onTestFinished(() => lazy[Symbol.dispose]());
  return { bus, home, lazy, programs: new Programs({ ...home.env, PATH: home.path('bin') }) };
}

const pathOf = (name) => `/${name.replaceAll('.', '/')}`;
const mockNamed = (bus, name, options) => mockService(bus, name, pathOf(name), options);
const messageOf = (promise) =>
  promise.then(
    () => 'It worked.',
    ({ message }) => message,
  );

test('Wi-Fi that hardware blocks, or that has no adapter, is not reported as on', async () => {
  const turnOn = async (more) => {
    const { bus, lazy } = await machine();
    await mockNamed(bus, 'org.freedesktop.NetworkManager', {
      properties: `{'WirelessEnabled': <false>, ${more}}`,
    });
    return [await messageOf(wifi(lazy).set(true)), await wifi(lazy).get()];
  };
  expect(
    await Promise.all(
      [
        "'WirelessHardwareEnabled': <false>",
        "'RadioFlags': <uint32 0>",
        "'RadioFlags': <uint32 1>",
      ].map(turnOn),
    ),
  ).toEqual([
    [expect.stringMatching(/^Wi-Fi is still off. It is blocked by .* key or switch/), false],
    ['This machine has no Wi-Fi adapter.', false],
    ['It worked.', true],
  ]);
});

describe('Bluetooth that is blocked', () => {
  const RADIO = 'rfkill/rfkill3';
  const isBlocked = (home) =>
    `"1" in open("${home.path(RADIO)}/soft").read() + open("${home.path(RADIO)}/hard").read()`;

  /** As the real one does, this BlueZ refuses to power a blocked adapter. On some laptops it doesn't list it either. */
  async function blocked({
    hard = '0',
    vanishes = false,
    rfkill = `echo 0 >"$HOME/${RADIO}/soft"`,
  } = {}) {
    const { bus, home, lazy, programs } = await machine(
      { [`${RADIO}/type`]: 'bluetooth\n', [`${RADIO}/soft`]: '1\n', [`${RADIO}/hard`]: hard },
      { rfkill: `[ "$*" = "unblock bluetooth" ] && ${rfkill}` },
    );
    const adapters =
      '{"/org/bluez/hci0": {"org.bluez.Adapter1": {"Powered": hasattr(self, "on")}}}';
    const power = `if ${isBlocked(home)}: raise dbus.DBusException("", name="org.bluez.Error.Failed")\nobjects["/"].on = True`;
    const bluez = await mockService(bus, 'org.bluez', '/', {
      iface: 'org.freedesktop.DBus.ObjectManager',
      methods: {
        GetManagedObjects: [
          '',
          'a{oa{sa{sv}}}',
          `ret = {} if ${vanishes ? isBlocked(home) : 'False'} else ${adapters}`,
        ],
      },
      objects: [['/org/bluez/hci0', 'org.bluez.Adapter1', '{}', '[]']],
    });
    const addSet = ['org.freedesktop.DBus.Properties', 'Set', "'ssv'", "''", JSON.stringify(power)];
    await bluez.call('/org/bluez/hci0', 'org.freedesktop.DBus.Mock.AddMethod', ...addSet);
    return {
      bus,
      home,
      radio: bluetooth(lazy, new BluetoothBlock(lazy, programs, home.path('rfkill'))),
    };
  }

  test.each([false, true])(
    'is unblocked and powered (the adapter was gone: %s)',
    async (vanishes) => {
      const { radio } = await blocked({ vanishes });
      expect(await radio.get()).toBe(false);
      await radio.set(true);
      expect(await radio.get()).toBe(true);
    },
  );

  test('is unblocked by GNOME itself where that runs', async () => {
    const { radio, bus, home } = await blocked({ rfkill: 'false' });
    const name = 'org.gnome.SettingsDaemon.Rfkill';
    const gnome = await mockNamed(bus, name, { properties: "{'BluetoothAirplaneMode': <true>}" });
    const turningOn = radio.set(true);
    await expect
      .poll(() => gnome.call(pathOf(name), 'org.freedesktop.DBus.Properties.GetAll', name))
      .toContain('false');
    home.write(`${RADIO}/soft`, '0\n');
    await turningOn;
    expect(await radio.get()).toBe(true);
  });

  test.each([
    [{ hard: '1' }, /^Bluetooth is still off. It is blocked by .* key or switch/],
    [{ rfkill: 'echo "Permission denied" >&2; exit 1' }, /couldn't unblock it.*Permission denied/],
  ])('says why when it stays so: %o', async (options, why) => {
    await expect((await blocked(options)).radio.set(true)).rejects.toThrow(why);
  });
});

describe('the backlight', () => {
  const device = (name, type, max = 1000) => ({
    [`lights/${name}/type`]: `${type}\n`,
    [`lights/${name}/brightness`]: '1\n',
    [`lights/${name}/max_brightness`]: `${max}\n`,
  });

  test.each([
    ['thinkpad', { ...device('amdgpu', 'raw'), ...device('thinkpad', 'platform') }, 50],
    ['video0', { ...device('dell', 'platform'), ...device('video0', 'firmware', 7) }, 57],
    [
      'nvidia',
      {
        ...device('intel', 'raw'),
        ...device('nvidia', 'raw'),
        'lights/nvidia/device/enabled': 'enabled\n',
      },
      50,
    ],
  ])('%s is chosen, and its real level is read', async (name, files, percent) => {
    const { bus, home, lazy } = await machine(files);
    await mockLogind(bus, home.path('lights'));
    const backlight = new Backlight(lazy, home.path('lights'));
    await backlight.set(50);
    expect(home.read(`lights/${name}/brightness`)).not.toBe('1\n');
    expect(await backlight.percent()).toBe(percent);
  });

  test('one that ignores the change is reported', async () => {
    const { bus, home, lazy } = await machine(device('panel', 'raw'));
    await mockLogind(bus);
    await expect(new Backlight(lazy, home.path('lights')).set(50)).rejects.toThrow("didn't change");
  });
});

test('a sound output that ignores the change is reported', async () => {
  const { programs } = await machine(
    {},
    { parec: 'true', pactl: 'echo "Volume: mono: 32768 /  50% / -18 dB, Mute: no"' },
  );
  await expect(new SoundServer(programs).setVolume({ percent: 60, muted: false })).rejects.toThrow(
    "The volume didn't change.",
  );
});

test('a player is reached by the name it gives itself, and is believed only when its state changes', async () => {
  const { bus, lazy, programs } = await machine();
  const [path, iface] = ['/org/mpris/MediaPlayer2', 'org.mpris.MediaPlayer2.Player'];
  const player = await mockService(bus, 'org.mpris.MediaPlayer2.chromium.instance7', path, {
    iface,
    methods: {
      Pause: ['', '', ''],
      // Its clock wavers, as mpv's does at the start of a track.
      Next: ['', '', `self.Set("${iface}", "Position", dbus.Int64(8000))`],
      Previous: ['', '', ''],
      Stop: ['', '', ''],
    },
    properties:
      "{'PlaybackStatus': <'Playing'>, 'Position': <int64 9000>, 'Metadata': <{'xesam:title': <'Dawn'>}>}",
  });
  await player.call(
    path,
    'org.freedesktop.DBus.Mock.AddProperties',
    'org.mpris.MediaPlayer2',
    "{'Identity': <'Chrome'>}",
  );
  const media = new Media(lazy, programs);
  const send = (command) => messageOf(media.send(command, 'Google Chrome'));

  expect(await Promise.all(['Pause', 'Next', 'Stop'].map(send))).toEqual([
    "The player didn't pause.",
    "The player didn't go to the next track.",
    "The player didn't stop.",
  ]);
  await player.define('Pause', '', '', `self.Set("${iface}", "PlaybackStatus", "Paused")`);
  await player.define('Previous', '', '', `self.Set("${iface}", "Position", dbus.Int64(0))`);
  expect([await send('Previous'), await send('Pause')]).toEqual(['It worked.', 'It worked.']);
  expect(await media.players()).toMatchObject([{ status: 'Paused', position: 0 }]);
});

describe('Do Not Disturb', () => {
  const NAME = 'org.freedesktop.Notifications';
  const server = (bus, name, options) =>
    mockNamed(bus, NAME, {
      ...options,
      methods: {
        GetServerInformation: ['', 'ssss', `ret = ("${name}", "", "1", "1.2")`],
        ...options?.methods,
      },
    });

  test('on GNOME, a setting that is not kept is reported', async () => {
    const { bus, lazy, programs } = await machine({}, { gsettings: 'echo true' });
    await server(bus, 'gnome-shell');
    await expect(doNotDisturb(lazy, programs).set(true)).rejects.toThrow(
      /^Do Not Disturb is still off/,
    );
  });

  test("on Plasma with no shortcut service, it is an inhibition of Jarvis's own", async () => {
    const { bus, lazy, programs } = await machine();
    const inhibited = (value) => `self.Set("${NAME}", "Inhibited", ${value})`;
    await server(bus, 'Plasma', {
      properties: "{'Inhibited': <false>}",
      methods: {
        Inhibit: ['ssa{sv}', 'u', `${inhibited('True')}; ret = 4`],
        UnInhibit: ['u', '', inhibited('args[0] != 4')],
      },
    });
    const quiet = doNotDisturb(lazy, programs);
    for (const on of [true, false]) {
      await quiet.set(on);
      expect(await quiet.get()).toBe(on);
    }
  });
});

test('the dialog for powering off names what would be interrupted, and so does a refusal', async () => {
  const bus = await startBus();
  const hold = (...more) =>
    `ret = ${JSON.stringify([
      ['shutdown:sleep', 'Déjà Dup', 'Backing up', 'block', 1000, 7],
      ['shutdown', 'Upgrades', 'Tidying', 'delay', 0, 8],
      ['sleep', 'Player', 'Playing', 'block-weak', 1000, 9],
      ...more,
    ])}`;
  const logind = await mockNamed(bus, 'org.freedesktop.login1', {
    iface: 'org.freedesktop.login1.Manager',
    methods: {
      ListInhibitors: ['', 'a(ssssuu)', hold()],
      PowerOff: [
        'b',
        '',
        'raise dbus.DBusException(name="org.freedesktop.login1.BlockedByInhibitorLock")',
      ],
      Suspend: ['b', '', ''],
    },
  });
  const update = hold(['sleep', 'fwupd', 'Flashing', 'block', 0, 5]);
  const { direct, dialogs } = await startJarvis({
    env: asSystemBus(bus),
    async answer() {
      if (dialogs.length === 2) await logind.define('ListInhibitors', '', 'a(ssssuu)', update);
      return true;
    },
  });

  expect(await direct('power', { action: 'power_off' })).toMatch(
    /^The system refused, because of Déjà Dup \(Backing up\)\./,
  );
  await direct('power', { action: 'suspend' });
  expect(dialogs.map(([{ summary }]) => summary)).toEqual([
    'Turn the computer off. Unsaved work will be lost. This would interrupt Déjà Dup (Backing up)',
    'Suspend the computer. This would interrupt Déjà Dup (Backing up) and Player (Playing)',
    // One that begins while the dialog is open brings a new dialog.
    expect.stringContaining('fwupd (Flashing)'),
  ]);
});
