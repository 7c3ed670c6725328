import { chmodSync, symlinkSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  bestApplications,
  namedApplications,
} from '../../src/platform/launchers/application-names.ts';
import { openDesktop } from '../../src/platform/desktop.ts';
import { startBus } from '../support/bus.ts';
import { makeHome } from '../support/home.ts';
import { mockService } from '../support/services.ts';

const FOLDER = '.local/share/applications';
const FLAG = '--force-renderer-accessibility';
/** Writes down its own name and its arguments, with a bar after each. */
const RECORDER = '#!/bin/sh\nprintf "%s|" "${0##*/}" "$@" $ACCESSIBILITY_ENABLED >"$HOME/ran"\n';

/** A home with these launchers, in which only these programs are installed. */
function install(entries, { programs = {}, files = {}, env = {} } = {}) {
  const home = makeHome(files);
  for (const [id, lines] of Object.entries(entries))
    home.write(`${FOLDER}/${id}.desktop`, `[Desktop Entry]\nType=Application\n${lines}\n`);
  for (const [name, text] of Object.entries(programs)) {
    const path = name.includes('/') ? name : `bin/${name}`;
    home.write(path, text);
    chmodSync(home.path(path), 0o755);
  }
  const desktop = openDesktop(
    { ...home.env, PATH: home.path('bin'), ...env },
    { ...home.places, applications: [home.path(FOLDER)] },
  );
  onTestFinished(() => desktop[Symbol.dispose]());
  const { applications } = desktop;
  return {
    home,
    applications,
    launch: (id, file) => applications.launch({ path: home.path(`${FOLDER}/${id}.desktop`) }, file),
    ran: (expected) => expect.poll(() => home.read('ran')).toBe(expected),
    find: async (said, how = bestApplications) =>
      how(said, await applications.list()).map(({ name }) => name),
  };
}

describe('finding an application', () => {
  const ENTRIES = {
    mousepad: 'Name=Mousepad\nGenericName=Text Editor\nCategories=Utility;TextEditor;',
    'mousepad-settings': 'Name=Text Editor Settings\nCategories=Settings;',
    vim: 'Name=Vim\nGenericName=Text Editor\nTerminal=true',
    menus: 'Name=Menu Editor',
    thunar: 'Name=Thunar\nCategories=System;FileManager;',
    'thunar-settings': 'Name=File Manager Settings',
    power: 'Name=Power Preferences',
    bssh: 'Name=Avahi SSH Server Browser',
    firefox: 'Name=Firefox\nGenericName=Web Browser',
    chromium: 'Name=Chromium Web Browser\nGenericName=Web Browser',
  };

  test.each([
    ['the text editor', 'Mousepad'],
    ['the editor', 'Mousepad'],
    ['vim', 'Vim'],
    ['menu editor', 'Menu Editor'],
    ['text editor settings', 'Text Editor Settings'],
    ['the file manager', 'Thunar'],
    ['power', 'Power Preferences'],
  ])('"%s" is %s, with no doubt', async (said, name) => {
    expect(await install(ENTRIES).find(said, namedApplications)).toEqual([name]);
  });

  test('"settings" is the desktop’s own, and never another application’s', async () => {
    for (const said of ['settings', 'the preferences', 'system settings'])
      expect(await install(ENTRIES).find(said)).toEqual([]);
    const { find } = install({ ...ENTRIES, 'xfce-settings-manager': 'Name=Settings Manager' });
    expect(await find('settings', namedApplications)).toEqual(['Settings Manager']);
  });

  test("of two browsers, the user's default is meant, and with no default both are offered", async () => {
    const { find, home } = install(ENTRIES);
    expect((await find('the browser')).sort()).toEqual(['Chromium Web Browser', 'Firefox']);
    home.write(
      '.config/mimeapps.list',
      '[Default Applications]\nx-scheme-handler/https=firefox.desktop;\n',
    );
    expect(await find('the browser')).toEqual(['Firefox']);
  });

  test.each([
    [{ LANG: 'en_US.UTF-8', LC_MESSAGES: 'de_AT.UTF-8' }, 'Dateien'],
    [{ LC_MESSAGES: 'de_DE.UTF-8', LC_ALL: 'pt_BR.UTF-8' }, 'Arquivos'],
    [{ LANG: 'pt_PT.UTF-8' }, 'Ficheiros'],
    [{ LANG: 'en_US.UTF-8', LANGUAGE: 'fy:de' }, 'Dateien'],
    [{ LANG: 'sr_RS.UTF-8@latin' }, 'Datoteke'],
    [{ LANG: 'de_DE.UTF-8', LC_MESSAGES: 'C' }, 'Files'],
  ])('with %o it is called %s', async (env, name) => {
    const files =
      'Name=Files\nName[de]=Dateien\nName[pt]=Ficheiros\nName[pt_BR]=Arquivos\nName[sr]=Датотеке\nName[sr@latin]=Datoteke';
    expect(await install({ files }, { env }).find('files')).toEqual([name]);
  });
});

describe('starting a command', () => {
  test.each([
    ['viewer %U', undefined, 'viewer|'],
    ['viewer "a b" \'c d\' "" 100%% %i %c', undefined, 'viewer|a b|c d||100%|--icon|eye|Viewer|'],
    ['viewer "\\\\$HOME \\\\"x\\\\"" $HOME;ls *', undefined, 'viewer|$HOME "x"|$HOME;ls|*|'],
    ['viewer --file=%f', '/a b/%u', 'viewer|--file=/a b/%u|'],
    ['viewer -n', '/a b', 'viewer|-n|/a b|'],
    ['/bin/sh -c "viewer %f"', '/a; b', 'viewer|/a; b|'],
  ])('%s is run as it is written', async (command, file, expected) => {
    const { launch, ran } = install(
      { viewer: `Name=Viewer\nIcon=eye\nExec=${command}` },
      { programs: { viewer: RECORDER } },
    );
    await launch('viewer', file);
    await ran(expected);
  });

  test.each([
    ['Exec=gone %U', /^Atlas didn't open: its program gone is missing/],
    ['Exec=/usr/bin/env A=1 gone', /its program gone is missing/],
    ['Exec=gone\nTerminal=true', /its program gone is missing/],
    ['Exec=fails\nTerminal=true', /it runs in a terminal, and I found none/],
    ['Exec=fails\nPath=/no/such/folder', /its folder \/no\/such\/folder is missing/],
    ['Exec=fails "open', /has no usable command/],
    ['Exec=fails', /fails ended at once with exit code 3/],
    ['Exec=crashes', /ended at once with the signal SIGKILL/],
    ['Exec=orphan', /a program or library that it needs is missing/],
  ])('with %j, the cause is named', async (lines, cause) => {
    const programs = {
      fails: '#!/bin/sh\nexit 3',
      crashes: '#!/bin/sh\nkill -KILL $$',
      orphan: '#!/no/such/python\n',
    };
    await expect(
      install({ atlas: `Name=Atlas\n${lines}` }, { programs }).launch('atlas'),
    ).rejects.toThrow(cause);
  });

  test.each([
    [['foot'], { WAYLAND_DISPLAY: 'wayland-1' }, 'foot|'],
    [['kitty'], {}, 'kitty|'],
    [['foot', 'xterm'], { DISPLAY: ':9' }, 'xterm|-e|'],
    [['gnome-terminal', 'konsole'], { XDG_CURRENT_DESKTOP: 'KDE' }, 'konsole|-e|'],
    [['kitty', 'xdg-terminal-exec'], {}, 'xdg-terminal-exec|'],
    [['kitty', 'wezterm'], { TERMINAL: 'wezterm' }, 'wezterm|start|--|'],
  ])('with the terminals %j and %o, a text program runs in %s', async (terminals, env, start) => {
    const programs = Object.fromEntries([...terminals, 'top'].map((name) => [name, RECORDER]));
    const { launch, ran, home } = install(
      { top: 'Name=Top\nExec=top -d 1\nTerminal=true' },
      { programs, env },
    );
    await launch('top');
    await ran(`${start}${home.path('bin/top')}|-d|1|`);
  });
});

describe('the accessibility flag', () => {
  const programs = {
    'google-chrome-stable': RECORDER,
    firefox: RECORDER,
    flatpak: RECORDER,
    'xdg-open': RECORDER,
    'opt/Chat/chat': RECORDER,
    electron39: RECORDER,
    notes: '#!/bin/sh\nexec electron39 app.asar "$@"\n',
  };
  const flatpak = (id) => `X-Flatpak=${id}\nExec=flatpak run ${id} @@u %U @@`;

  test.each([
    ['Exec=google-chrome-stable --incognito %U', `google-chrome-stable|--incognito|${FLAG}|1|`],
    ['Exec=/usr/bin/env A=1 google-chrome-stable', `google-chrome-stable|${FLAG}|1|`],
    ['Exec=chat -- %u', `chat|${FLAG}|--|1|`],
    ['Exec=notes', `electron39|app.asar|${FLAG}|1|`],
    [flatpak('com.brave.Browser'), `flatpak|run|com.brave.Browser|${FLAG}|@@u|@@|1|`],
    [flatpak('org.example.Chat'), `flatpak|run|org.example.Chat|${FLAG}|@@u|@@|1|`],
    [flatpak('org.gimp.GIMP'), 'flatpak|run|org.gimp.GIMP|@@u|@@|'],
    ['Exec=firefox %u', 'firefox|'],
  ])('%j runs %s', async (lines, expected) => {
    const { launch, ran, home } = install(
      { one: `Name=One\n${lines}` },
      {
        programs,
        files: {
          'opt/Chat/chrome_100_percent.pak': '',
          'app/org.example.Chat/current/active/metadata':
            '[Application]\nbase=app/org.electronjs.Electron2.BaseApp/x86_64/24.08\n',
        },
      },
    );
    symlinkSync(home.path('opt/Chat/chat'), home.path('bin/chat'));
    await launch('one');
    await ran(expected);
  });

  test.each([
    ['google-chrome-stable', `google-chrome-stable|${FLAG}|https://a.test/%20|1|`],
    ['firefox', 'xdg-open|https://a.test/%20|'],
  ])('a link for the default browser %s runs %s', async (browser, expected) => {
    const files = {
      '.config/mimeapps.list': '[Default Applications]\nx-scheme-handler/https=web.desktop\n',
    };
    const { applications, ran } = install(
      { web: `Name=Web\nExec=${browser} %U` },
      { programs, files },
    );
    await applications.open('https://a.test/%20');
    await ran(expected);
  });
});

describe('an application that D-Bus activates', () => {
  const ID = 'org.example.File-Box';
  const ENTRY = { [ID]: 'Name=Files\nDBusActivatable=true\nExec=files %U' };
  const busThatStarts = (command) => {
    const service = `[D-BUS Service]\nName=${ID}\nExec=${command}\n`;
    const { env } = makeHome({ [`.local/share/dbus-1/services/${ID}.service`]: service });
    return startBus(onTestFinished, {
      servicesGet: { ...env, XDG_DATA_HOME: `${env.HOME}/.local/share` },
    });
  };
  const onBus = (bus) => install(ENTRY, { programs: { files: RECORDER }, env: bus.env });

  test('is asked on the bus, and its answer decides what is reported', async () => {
    const bus = await startBus();
    const application = await mockService(bus, ID, '/org/example/File_Box', {
      iface: 'org.freedesktop.Application',
      methods: { Activate: ['a{sv}', '', ''], Open: ['asa{sv}', '', ''] },
    });
    const { launch, home } = onBus(bus);
    await launch(ID);
    await launch(ID, '/a b');
    await expect.poll(application.log).toMatch(/Activate \{\}\n.*Open \["file:\/\/\/a%20b"\]/s);

    await application.define(
      'Activate',
      'a{sv}',
      '',
      'raise dbus.DBusException(name="org.example.Broken")',
    );
    await expect(launch(ID)).rejects.toThrow(/Files didn't open: .*org\.example\.Broken/);
    expect(home.has('ran')).toBe(false);
  });

  test.each([
    ['/bin/false', /it closed straight away/],
    ['/no/such/program', /its program is missing/],
  ])('is not reported as open when its service is %s', async (command, cause) => {
    const { launch } = onBus(await busThatStarts(command));
    await expect(launch(ID)).rejects.toThrow(cause);
  });

  test('is started by its command when the bus does not know it', async () => {
    const { launch, ran } = onBus(await startBus());
    await launch(ID);
    await ran('files|');
  });

  test('is started by the command that the user was shown when its launcher is not installed', async () => {
    const { applications, home, ran } = onBus(await busThatStarts('/bin/false'));
    home.write(`Downloads/${ID}.desktop`, home.read(`${FOLDER}/${ID}.desktop`));
    await applications.launch({ path: home.path(`Downloads/${ID}.desktop`) });
    await ran('files|');
  });
});
