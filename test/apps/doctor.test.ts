import { describe, expect, test } from 'vitest';
import { personalRemover } from '../../src/apps/doctor/report/personal.ts';
import { bugReport } from '../../src/apps/doctor/report/report.ts';
import { ok } from '../../src/apps/doctor/results.ts';
import { runSideBySide } from '../../src/apps/doctor/runner.ts';
import { placesOf } from '../../src/lib/places.ts';
import { Programs } from '../../src/lib/processes/programs.ts';
import { detectDesktop } from '../../src/lib/detect-desktop.ts';
import { CONFIG, makeHome, WORKSPACE } from '../support/home.ts';

describe('running the checks', () => {
  const never = () => new Promise(() => undefined);
  const run = async (checks, parts = {}) =>
    (await runSideBySide(Object.entries(checks), parts)).map((one) => Object.values(one).join(' '));

  test('they run side by side, and their findings keep their order', async () => {
    const second = Promise.withResolvers();
    const release = () => {
      second.resolve(ok('One.'));
      return ok('Two.');
    };
    expect(await run({ a: { run: () => second.promise }, b: { run: release } })).toEqual([
      'a ok One.',
      'b ok Two.',
    ]);
  });

  test('one that hangs ends at its limit, and one that waits for it is left out', async () => {
    expect(
      await run({
        a: { run: never, seconds: 0.01, fix: 'Fix it.' },
        b: { run: () => ok('Two.'), after: 'a' },
        c: { run: () => Promise.reject(new Error('No.')), isOptional: true, fix: 'Or not.' },
      }),
    ).toEqual([
      'a failed There was no answer within 0.01 seconds. Fix it.',
      'c warning No. Or not.',
    ]);
  });

  test('nobody is asked to pay for what Local only forbids', async () => {
    const admit = () => Promise.reject(new Error('Refused.'));
    expect(
      await run({ a: { run: never, admit, cost: () => 'a word' } }, { mayPay: never }),
    ).toEqual([expect.stringMatching(/^a warning Not checked. Refused./)]);
  });
});

describe('the report for a bug', () => {
  const places = { ...placesOf({ HOME: '/home/sam' }), app: '/home/sam/code/jarvis' };

  test.each([
    ['/home/sam/Documents/Tax return 2026.pdf does not exist.', '[path] does not exist.'],
    ["ENOENT: open '/mnt/nas/Jo's will.odt'\nnext", "ENOENT: open '[path]\nnext"],
    ['in ~/Secret plans', 'in [path]'],
    ['PATH=/usr/bin:/data/tools', 'PATH=/usr/bin:[path]'],
    ['cc -I/home/sam/clients/acme', 'cc -I [path]'],
    ['/run/user/1000/gvfs/smb-share:server=nas', '[path]'],
    ['at go (file:///home/sam/code/jarvis/dist/cli.js:3:9)', 'at go ([app]/dist/cli.js:3:9)'],
    ['/home/sam/code/jarvis-diary/a', '[path]'],
    ['/home/sam/.config/jarvis/config.yaml:3: wrong', 'config.yaml:3: wrong'],
    [
      '/usr/bin/bwrap and/or /org/freedesktop/portal',
      '/usr/bin/bwrap and/or /org/freedesktop/portal',
    ],
    [
      'https://clinic.example/me?q=1 or http://127.0.0.1:80/x',
      'https://[address] or http://127.0.0.1:80',
    ],
    [
      'Sam (jo@mail.example) is the same at 192.168.1.7',
      '[private] ([mail address]) is the same at [address]',
    ],
    ['It must start with https:// or http://.', 'It must start with https:// or http://.'],
    ['at postgres://me:[key hidden]@db.example/clients now', 'at postgres://[address] now'],
    ['https://a.example/?key=[key hidden]&user=ada', 'https://[address]'],
    ['getaddrinfo ENOTFOUND db.family.example', 'getaddrinfo ENOTFOUND [address]'],
    ['No route to nas-ada.lan or 2a02:810d::7f.', 'No route to [address] or [address].'],
    ['2026-01-02T04:13:39.828Z at a.js:1546:21', '2026-01-02T04:13:39.828Z at a.js:1546:21'],
    ['bluez_input.AC_80_0A_1B_2C_3D.0', 'bluez_input.[device].0'],
  ])('%j becomes %j', (text, expected) => {
    expect(personalRemover(places, ['sam'])(text)).toBe(expected);
  });

  test('it shows which settings are set, and nothing of what the user put in them or in mcp.json', async () => {
    const said = 'Okonkwo at imap.family.example gave plainwords, hunter2hunter and wren-laptop';
    const home = makeHome(
      {
        [CONFIG]:
          'model: claude\ncues: false\nvocabulary: [Siobhan, 4821]\nmail: { host: imap.family.example, port: 1993 }',
        '.config/jarvis/mcp.json': '{"a": {"command": "a", "env": {"A_TOKEN": "plainwords"}}}',
        [`${WORKSPACE}/USER.md`]: '- **Name:** Ada Okonkwo\n',
        '.local/state/jarvis/assistant.log': `${'{"msg":"old"}\n'.repeat(100)}{"err":{"message":"${said}"}}\nhalf a line: ${said}`,
      },
      { IMAP_PASSWORD: 'hunter2hunter', USER: 'wren' },
    );
    const desktop = {
      detected: detectDesktop({ XDG_CURRENT_DESKTOP: 'KDE', WAYLAND_DISPLAY: 'w' }),
      programs: new Programs(home.env),
    };
    const findings = [
      { check: 'caldav', ...ok('It has these calendars: Therapy.') },
      { check: 'imap', status: 'failed', detail: said, mend: said },
    ];
    const report = await bugReport(findings, { places: home.places, env: home.env, desktop });

    expect(report).toMatch(
      /KDE, display: wayland.*imap +failed.*model: claude\ncues: false.*port: \(a number\).*half a line/s,
    );
    expect(report).not.toMatch(/Okonkwo|family|plainwords|hunter2|wren|Siobhan|4821|1993|Therapy/);
    expect(report.match(/"old"/g)).toHaveLength(38);
  });
});
