import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { x11BackEnd } from '../../src/computer-use/x11-screen.ts';
import { Accessibility } from '../../src/platform/screen/accessibility.ts';
import { LazyBus } from '../../src/platform/dbus/lazy-bus.ts';
import { startBus } from './bus.ts';
import { scratch } from './home.ts';
import { firstLine, run, start } from './processes.ts';

const SOUND_MODULES = [
  'module-native-protocol-unix auth-anonymous=1',
  'module-null-sink sink_name=speaker',
  'module-null-sink sink_name=mic',
];
const MICROPHONE = [
  'module-remap-source',
  'master=mic.monitor',
  'source_name=headset',
  'source_properties=device.description=Headset',
];

/** A real desktop for one test file: X server, window manager, session bus and sound server. */
export function useDesktop(windowManager = 'openbox') {
  const desktop = {};
  const cleanUps = [];
  beforeAll(
    async () =>
      void Object.assign(desktop, await startDesktop(windowManager, (fn) => cleanUps.unshift(fn))),
  );
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  return desktop;
}

export async function startDesktop(windowManager, cleanUp) {
  const folder = scratch(cleanUp);
  const runtime = join(folder, 'run');
  mkdirSync(runtime, { mode: 0o700 });
  const x = start(
    'Xvfb',
    ['-displayfd', '1', '-screen', '0', '1280x800x24', '-nolisten', 'tcp', '-noreset'],
    { cleanUp },
  );
  const bus = await startBus(cleanUp);
  const env = { DISPLAY: `:${await firstLine(x)}`, XDG_RUNTIME_DIR: runtime, ...bus.env };
  const own = { ...env, HOME: folder, PATH: process.env.PATH, LANG: 'C.UTF-8' };
  const tool = (command, ...args) => run(command, args, own);
  const until = async (check) => {
    while (
      !(await check().then(
        () => true,
        () => false,
      ))
    )
      await new Promise((wake) => setTimeout(wake, 50));
  };

  writeFileSync(join(folder, 'i3.conf'), '# i3 config file (v4)\nfont pango:monospace 8\n');
  start(windowManager, windowManager === 'i3' ? ['-c', join(folder, 'i3.conf')] : [], {
    env: own,
    cleanUp,
  });
  start('/usr/libexec/at-spi-bus-launcher', ['--launch-immediately'], { env: own, cleanUp });

  let microphone;
  const plugIn = async () => {
    microphone ??= await tool('pactl', 'load-module', ...MICROPHONE);
    await tool('pactl', 'set-default-source', 'headset');
  };
  const startSound = async () => {
    const server = start(
      'pulseaudio',
      ['-n', '--exit-idle-time=-1', '--realtime=no', ...SOUND_MODULES.flatMap((m) => ['-L', m])],
      { env: own, cleanUp },
    );
    await until(() => tool('pactl', 'set-default-sink', 'speaker'));
    microphone = undefined;
    await plugIn();
    // An idle null sink works in two-second blocks. A listener that wants low latency keeps it prompt.
    for (const device of ['mic.monitor', 'speaker.monitor']) {
      start('parec', ['-d', device, '--latency-msec=20', '--rate=8000', '/dev/null'], {
        env: own,
        cleanUp,
      });
    }
    return server;
  };
  let sound = await startSound();
  await until(() => tool('xdotool', 'get_num_desktops'));

  return {
    env,
    bus,
    tool,
    plugIn,
    async restartSound(meanwhile) {
      await sound.stop();
      await meanwhile?.();
      sound = await startSound();
    },
    async unplug() {
      await tool('pactl', 'unload-module', microphone);
      microphone = undefined;
    },
    press: (keys) => tool('xdotool', 'key', keys),
    async pointer() {
      const [, x, y] = /x:(\d+) y:(\d+)/.exec(await tool('xdotool', 'getmouselocation'));
      return { x: Number(x), y: Number(y) };
    },
    /** Captures the screen over and over until the returned function is called, which gives the frames that differ. */
    async film() {
      const screen = await x11BackEnd(env.DISPLAY, () =>
        Accessibility.open(new LazyBus(undefined)),
      ).open('look');
      const [[monitor], frames] = [await screen.monitors(), []];
      let rolling = true;
      const filming = (async () => {
        while (rolling) {
          const frame = await screen.capture(monitor);
          if (!frames.at(-1)?.data.equals(frame.data)) frames.push(frame);
        }
      })();
      filming.catch(() => undefined);
      return async () => {
        rolling = false;
        await filming.finally(() => screen[Symbol.dispose]());
        return frames;
      };
    },
    /** Plays a file into the microphone. */
    speak: (file) => tool('paplay', '-d', 'mic', '--latency-msec=100', file),
    /** Its title. The window manager's word may be stale, and name a new window that got a dead one's id. */
    focusedWindow: () => tool('xdotool', 'getwindowfocus', 'getwindowname').catch(() => ''),
    /** Records the speaker until the returned function is called, which gives the file. */
    async record() {
      const file = join(scratch(), 'speaker.wav');
      const args = [
        '-d',
        'speaker.monitor',
        '--latency-msec=20',
        '--rate=16000',
        '--channels=1',
        '--file-format=wav',
      ];
      const recorder = start('parec', [...args, '--client-name=recorder', file], { env: own });
      await expect.poll(() => tool('pactl', 'list', 'source-outputs')).toContain('recorder');
      return Object.assign(() => recorder.stop('SIGINT').then(() => file), { file });
    },
  };
}

/** A headless sway. Gives the environment of its session. */
export async function startSway(config = '/dev/null', monitors = 1) {
  const runtime = scratch();
  const base = { XDG_RUNTIME_DIR: runtime, HOME: runtime, PATH: process.env.PATH, LANG: 'C.UTF-8' };
  // sway refuses to run as root.
  start('unshare', ['--map-user=1000', '--map-group=1000', 'sway', '-c', config], {
    env: {
      ...base,
      WLR_BACKENDS: 'headless',
      WLR_HEADLESS_OUTPUTS: String(monitors),
      WLR_RENDERER: 'pixman',
      WLR_LIBINPUT_NO_DEVICES: '1',
    },
  });
  const socket = (pattern) => readdirSync(runtime).find((name) => pattern.test(name));
  await expect.poll(() => socket(/^sway-ipc/) && socket(/^wayland-\d$/)).toBeDefined();
  const env = {
    XDG_RUNTIME_DIR: runtime,
    WAYLAND_DISPLAY: socket(/^wayland-\d$/),
    SWAYSOCK: `${runtime}/${socket(/^sway-ipc/)}`,
  };
  return {
    env,
    launch: (command, ...args) => start(command, args, { env: { ...base, ...env } }),
    swaymsg: (...args) => run('swaymsg', args, { ...base, ...env }),
  };
}
