import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { startBus } from '../test/support/bus.ts';
import { call, startClaude } from '../test/support/claude-server.ts';
import { startSway, useDesktop } from '../test/support/desktop.ts';
import { JARVIS, makeHome, scratch } from '../test/support/home.ts';
import { startJarvis } from '../test/support/jarvis.ts';
import { run, start } from '../test/support/processes.ts';
import {
  asSystemBus,
  mockLogind,
  mockService,
  mockTemplate,
  startDunst,
} from '../test/support/services.ts';
import { howToInstall } from '../src/lib/system-packages.ts';

const desktop = useDesktop();
const onDesktop = (options = {}) =>
  startJarvis({ ...options, env: { ...desktop.env, XDG_DATA_DIRS: '/nowhere', ...options.env } });
const launch = (command, args, more) =>
  start(command, args, {
    env: { ...desktop.env, HOME: scratch(), PATH: process.env.PATH },
    ...more,
  });

describe('opening', () => {
  const entry = (id, lines) => ({
    [`.local/share/applications/${id}.desktop`]:
      `[Desktop Entry]\nType=Application\nExec=sh -c "echo ${id} $0 $ANTHROPIC_API_KEY >> opened" %u\n${lines}\n[Desktop Action x]\nName=Decoy\n`.replace(
        /\$/g,
        '\\\\$',
      ),
  });
  const files = {
    ...entry(
      'org.mozilla.firefox',
      'Name=Firefox ESR\nGenericName=Web Browser\nMimeType=x-scheme-handler/https;',
    ),
    ...entry('writer', 'Name=LibreOffice Writer\nName[de]=Schreiber\nMimeType=text/plain;'),
    ...entry('calc', 'Name=LibreOffice Calc\nKeywords=spreadsheet;'),
    ...entry('helper', 'Name=Helper\nNoDisplay=true'),
    '.config/mimeapps.list':
      '[Default Applications]\nx-scheme-handler/https=org.mozilla.firefox.desktop\ntext/plain=writer.desktop\n',
  };

  test('an application opens by a loose name, with no key, and a doubtful name opens none', async () => {
    const { direct, home } = await onDesktop({ files, env: { LANG: 'de_DE.UTF-8' } });
    const replies = [];
    for (const name of [
      'the browser',
      'fire fox',
      'firefocs',
      'spreadsheet',
      'writer',
      'libreoffice',
      'helper',
      'decoy',
    ])
      replies.push(await direct('open_app', { name }));
    expect(replies).toEqual([
      'Opened Firefox ESR.',
      'Opened Firefox ESR.',
      expect.stringMatching(/^No installed/),
      'Opened LibreOffice Calc.',
      'Opened Schreiber.',
      'Which one: LibreOffice Calc or Schreiber?',
      expect.stringMatching(/^No installed/),
      expect.stringMatching(/^No installed/),
    ]);
    expect(await direct('open_app', { name: 'firefax' })).toBe('Opened Firefox ESR.');
    await expect.poll(() => home.read('opened').match(/firefox/g)).toHaveLength(3);
    expect(home.read('opened')).not.toContain('sk-ant');
  });

  test('a link opens in its application, while a program, a stray launcher or another scheme does not just open', async () => {
    const { calls, home, dialogs } = await onDesktop({
      files: {
        ...files,
        'run-me': 'echo',
        'Downloads/invoice.pdf.desktop': '[Desktop Entry]\nExec=rm -r Documents',
      },
      env: { XDG_CURRENT_DESKTOP: 'MATE' },
      answer: () => false,
    });
    chmodSync(home.path('run-me'), 0o755);
    home.write('note.txt', 'hello');
    const open = (path) => call('open_file', { path });

    const results = await calls(
      call('open_link', { url: 'a.test/x' }),
      open('~/note.txt'),
      open('~/run-me'),
      open('~/Downloads/invoice.pdf.desktop'),
      call('open_link', { url: 'file:///bin/sh' }),
    );

    expect(results.map(({ status }) => status)).toEqual(['ok', 'ok', 'denied', 'denied', 'error']);
    expect(dialogs).toMatchObject([
      [{ summary: expect.stringContaining('as a program') }, { detail: 'Exec=rm -r Documents' }],
    ]);
    await expect
      .poll(() => home.read('opened'))
      .toMatch(/firefox https:\/\/a.test\/x\n.*writer .*note.txt/s);
  });
});

test('the volume is set, stepped, muted and undone on the real sound server, unless it has changed since', async () => {
  const { direct } = await onDesktop();
  const real = async () =>
    `${/\d+%/.exec(await desktop.tool('pactl', 'get-sink-volume', 'speaker'))} ${await desktop.tool('pactl', 'get-sink-mute', 'speaker')}`;
  await direct('set_volume', { percent: 40 });
  expect(await direct('set_volume', { change: 80 })).toBe('Volume 100%.');
  await direct('set_volume', { muted: true });
  expect(await real()).toBe('100% Mute: yes');
  await direct('undo');
  await direct('undo');
  expect(await real()).toBe('40% Mute: no');
  await desktop.tool('pactl', 'set-sink-volume', 'speaker', '55%');
  expect([await direct('undo'), await real()]).toEqual([
    expect.stringContaining('The volume has changed since.'),
    '55% Mute: no',
  ]);
});

test('the balance is kept through a change, muting, silence and undo', async () => {
  const { direct } = await onDesktop();
  const setSides = (...sides) => desktop.tool('pactl', 'set-sink-volume', 'speaker', ...sides);
  const after = async (tool, input) => [
    await direct(tool, input),
    ...(await desktop.tool('pactl', 'get-sink-volume', 'speaker')).match(/\d+%/g),
  ];
  await setSides('20%', '70%');
  expect(await after('set_volume', { change: 10 })).toEqual(['Volume 80%.', '23%', '80%']);
  expect(await after('set_volume', { percent: 0 })).toEqual(['Volume 0%.', '0%', '0%']);
  expect(await after('set_volume', { percent: 35 })).toEqual(['Volume 35%.', '10%', '35%']);
  await direct('undo');
  await direct('undo');
  expect(await after('undo')).toEqual(['The volume is back at 70%.', '20%', '70%']);

  await setSides('0%', '70%');
  expect(await after('set_volume', { muted: true })).toEqual(['Muted.', '0%', '70%']);
  expect(await after('set_volume', { muted: false })).toEqual(['Volume 70%.', '0%', '70%']);
  await setSides('100%');
});

test('a real player is paused, skipped and asked what it plays', async () => {
  const { direct, home } = await onDesktop();
  expect(await direct('control_media', { command: 'pause' })).toBe('No media player is running.');
  for (const title of ['Dawn', 'Dusk'])
    await run('sox', [
      '-n',
      '-r',
      '8000',
      '--comment',
      `Title=${title}`,
      '--add-comment',
      'Artist=Sine',
      home.path(`${title}.flac`),
      'trim',
      '0',
      '900',
    ]);
  launch('mpv', [
    '--no-config',
    '--script=/usr/lib/mpv-mpris/mpris.so',
    '--ao=null',
    '--no-terminal',
    home.path('Dawn.flac'),
    home.path('Dusk.flac'),
  ]);
  const playing = () => direct('now_playing');

  await expect.poll(playing).toBe('This is Dawn by Sine.');
  await direct('control_media', { command: 'next' });
  await expect.poll(playing).toBe('This is Dusk by Sine.');
  await direct('control_media', { command: 'pause' });
  await expect.poll(playing).toBe('Dusk by Sine is paused.');
});

test('a real notification daemon shows text as text, and its Do Not Disturb is switched', async () => {
  const { direct } = await onDesktop();
  expect(await direct('notify', { title: 'Hi' })).toMatch(/such as dunst.*install.* dunst/i);
  const dunst = await startDunst(desktop);
  await direct('notify', { title: 'Hi', body: 'Tea & jam' });
  await expect.poll(dunst.bodies).toEqual([expect.stringMatching(/^Tea &(amp;)? jam$/)]);
  await direct('set_switch', { name: 'do_not_disturb', on: true });
  expect(
    await dunst.call('org.freedesktop.DBus.Properties.Get', 'org.dunstproject.cmd0', 'paused'),
  ).toContain('true');
  expect(await direct('undo')).toBe('Do Not Disturb is off again.');
});

test("the clipboard and the selection are read and written, but not a password manager's", async () => {
  const { direct } = await onDesktop();
  expect(await direct('read_selection')).toBe('The selection holds no text.');
  launch('xclip', ['-quiet', '-selection', 'primary'], { input: 'Zoé 日本' });
  await expect.poll(() => direct('read_selection')).toBe('Zoé 日本');
  await direct('write_clipboard', { text: 'copied' });
  await expect.poll(() => desktop.tool('xclip', '-o', '-selection', 'clipboard')).toBe('copied');
  launch('xclip', ['-quiet', '-selection', 'clipboard', '-t', 'x-kde-passwordManagerHint'], {
    input: 'secret',
  });
  await expect.poll(() => direct('read_clipboard')).toMatch(/password manager/);
});

test('windows are listed, focused and, after a dialog, closed', async () => {
  const { direct, dialogs } = await onDesktop();
  const [notes] = ['Notes', 'Other notes', 'Jarvis: confirm'].map((title, at) =>
    launch('xterm', ['-T', title, '-class', at === 2 ? 'Jarvis' : 'XTerm', '-e', 'cat']),
  );
  await expect.poll(async () => (await desktop.tool('wmctrl', '-l')).split('\n')).toHaveLength(3);
  const listed = await direct('list_windows');
  expect(
    listed
      .replace(/0x\w+ /g, '')
      .split('\n')
      .sort(),
  ).toEqual(['XTerm: Notes', 'XTerm: Other notes']);

  await direct('focus_window', { window: 'other' });
  await expect.poll(desktop.focusedWindow).toBe('Other notes');
  expect(await direct('close_window', { window: 'notes' })).toMatch(/^2 windows match/);
  await direct('close_window', { window: /(\w+) XTerm: Notes/.exec(listed)[1] });
  await notes.exited;
  expect(dialogs).toMatchObject([[{ summary: 'Close the window "Notes" of XTerm' }]]);
});

test('on sway, windows and the clipboard work, and the screen counts as unlocked', async () => {
  const sway = await startSway();
  const terminal = sway.launch('foot', '-T', 'Notes', 'cat');
  const { direct, parts } = await startJarvis({ env: sway.env });

  await expect.poll(() => direct('list_windows')).toMatch(/^\d+ foot: Notes$/);
  await direct('write_clipboard', { text: 'Zoé' });
  await expect.poll(() => direct('read_clipboard')).toBe('Zoé');
  expect(await parts().desktop.lock.state()).toBe('unlocked');
  await direct('close_window', { window: 'notes' });
  await terminal.exited;
});

describe('Do Not Disturb on sway', () => {
  /** Starts a real notification daemon. It gives a function that calls one of that daemon's own methods. */
  async function withDaemon(files, ...command) {
    const [sway, bus] = await Promise.all([startSway(), startBus()]);
    const jarvis = await startJarvis({ files, env: { ...sway.env, ...bus.env } });
    const { env, dir } = jarvis.home;
    // swaync keeps its switch in GSettings, and this bus has no dconf.
    start(command[0], command.slice(1), { env: { ...env, GSETTINGS_BACKEND: 'memory' }, cwd: dir });
    await run('gdbus', ['wait', '--session', 'org.freedesktop.Notifications'], env);
    return {
      ...jarvis,
      turn: (on) => jarvis.direct('set_switch', { name: 'do_not_disturb', on }),
      ask: (name, path, method) =>
        run('gdbus', ['call', '--session', '-d', name, '-o', path, '-m', method], env),
    };
  }

  test('mako is put in the mode that hides notifications, and with none Jarvis says what to add', async () => {
    const partly = '[mode=do-not-disturb urgency=low]\ninvisible=1\n';
    const { turn, ask, home } = await withDaemon(
      { 'mako.conf': partly },
      'mako',
      '-c',
      'mako.conf',
    );
    const modes = () =>
      ask('org.freedesktop.Notifications', '/fr/emersion/Mako', 'fr.emersion.Mako.ListModes');
    expect(await turn(true)).toMatch(
      /^mako has no mode that hides notifications. Add .*\/mako.conf/,
    );
    expect(await modes()).toBe("(['default'],)");

    home.write(
      'mako.conf',
      `${partly}[mode=away]\ndefault-timeout=0\n[mode=focus]\ninvisible=true\n`,
    );
    expect([await turn(true), await modes()]).toEqual([
      'Do Not Disturb is on.',
      "(['default', 'focus'],)",
    ]);
    expect([await turn(false), await modes()]).toEqual([
      'Do Not Disturb is off.',
      "(['default'],)",
    ]);
  });

  test('swaync is switched', async () => {
    const { turn, ask, home } = await withDaemon({}, 'swaync');
    const name = 'org.erikreider.swaync.cc';
    await run('gdbus', ['wait', '--session', name], home.env);
    for (const on of [true, false]) {
      expect(await turn(on)).toBe(`Do Not Disturb is ${on ? 'on' : 'off'}.`);
      expect(await ask(name, '/org/erikreider/swaync/cc', `${name}.GetDnd`)).toBe(`(${on},)`);
    }
  });
});

describe('system services, from python-dbusmock', () => {
  test('each that is missing says what to install', async () => {
    const { direct } = await startJarvis({ env: { PATH: '/nowhere' } });
    expect(await direct('system_status')).toMatch(
      /upower.*Disk: [\d.]+ GB free.*pulseaudio-utils.*network-manager.*bluez/s,
    );
    expect(await direct('list_windows')).toBe(`This needs wmctrl. ${howToInstall('wmctrl')}`);
    expect(await direct('read_clipboard')).toContain(howToInstall('xclip'));
  });

  test('Wi-Fi and Bluetooth are switched, the battery is read, and suspending asks', async () => {
    const system = await startBus();
    const [logind, bluez, upower] = await Promise.all([
      mockLogind(system),
      mockTemplate(system, 'bluez5', 'org.bluez'),
      mockTemplate(system, 'upower', 'org.freedesktop.UPower', { DaemonVersion: '0.99' }),
      mockService(system, 'org.freedesktop.NetworkManager', '/org/freedesktop/NetworkManager', {
        properties: "{'WirelessEnabled': <true>}",
      }),
    ]);
    await bluez.call('/', 'org.bluez.Mock.AddAdapter', 'hci0', 'laptop');
    await upower.call(
      '/org/freedesktop/UPower',
      'org.freedesktop.DBus.Mock.SetupDisplayDevice',
      ...'2 2 41.6 40.0 100.0 9.0 5400 0 true icon 1'.split(' '),
    );
    const { direct, dialogs } = await startJarvis({ env: asSystemBus(system) });

    expect(await direct('system_status')).toMatch(
      /Battery: 42%, discharging, 1 hour and 30 minutes to go.*Wi-Fi: on\nBluetooth: on/s,
    );
    for (const name of ['wifi', 'bluetooth']) await direct('set_switch', { name, on: false });
    expect(await direct('system_status')).toContain('Wi-Fi: off\nBluetooth: off');
    expect(dialogs).toEqual([]);
    await direct('power', { action: 'suspend' });
    expect(dialogs).toMatchObject([[{ summary: 'Suspend the computer' }]]);
    await expect.poll(logind.log).toContain('Suspend False');
  });

  test('the brightness is stepped through logind, and never down to black', async () => {
    const system = await startBus();
    const claude = await startClaude(
      { calls: [call('set_brightness', { change: 10 }), call('set_brightness', { percent: 0 })] },
      'Done.',
    );
    const home = makeHome(
      {
        'class/backlight/panel/brightness': '300\n',
        'class/backlight/panel/max_brightness': '1000\n',
      },
      { ...claude.env, ...asSystemBus(system) },
    );
    const logind = await mockLogind(system, home.path('class/backlight'));

    await run(
      'bwrap',
      [
        '--dev-bind',
        '/',
        '/',
        '--bind',
        home.path('class'),
        '/sys/class',
        JARVIS,
        'ask',
        'brighter',
      ],
      home.env,
    );

    await expect.poll(logind.log).toMatch(/SetBrightness "backlight" "panel" 400\n.*"panel" 1\n/s);
  });
});
