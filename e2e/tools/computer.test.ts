import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { useDesktop } from '../../test/support/desktop.ts';
import { ROOT } from '../../test/support/home.ts';
import { startPilot } from '../support/pilot.ts';
import { openEventTester, openWindow } from '../support/tasks.ts';
import { noteActivity, toolTest } from '../support/tool-test.ts';

const desktop = useDesktop();
const named = (names) => names.split(' ').map((name) => `computer_${name}`);

toolTest(
  named('look observe click double_click right_click drag scroll key type focus wait'),
  'the screen is seen, and each kind of input reaches the application',
  async () => {
    const pilot = await startPilot(desktop);
    const { env } = pilot.home;
    const xev = await openEventTester(desktop, env);
    await desktop.tool('wmctrl', '-i', '-r', xev.id, '-b', 'add,maximized_vert,maximized_horz');
    const BUTTON = /^Button(\w)\w+ event.*\n.*root:\((.*)\),\n.*button (\d)/gm;
    // Jarvis taps Shift once before its first key, to make X11 use the user's layout.
    const KEY = /^KeyPress event.*\n.*\n.*keysym \w+, (?!Shift)(\w+)\)/gm;
    /** Takes a step, and expects the application to print these events of one kind. */
    const causes = async (name, input, kind, events) => {
      const from = xev.stdout.length;
      await pilot.step(name, input);
      await expect
        .poll(() =>
          [...xev.stdout.slice(from).matchAll(kind)].map(([, ...parts]) => parts.join(' ')),
        )
        .toEqual(events);
    };
    const clicks = (place, button) => [`P ${place} ${button}`, `R ${place} ${button}`];

    await pilot.ask();
    const { png } = await pilot.asking('look');
    const { data, width, height } = PNG.sync.read(png);
    // The application's window is white.
    expect([width, height, data.readUIntBE(4 * (400 * width + 300), 3)]).toEqual([
      1280, 800, 0xffffff,
    ]);
    expect((await pilot.asking('observe', { screenshot: true })).text).toContain('Event Tester');

    await causes('click', { x: 200, y: 210 }, BUTTON, clicks('200,210', 1));
    await causes('double_click', { x: 220, y: 230 }, BUTTON, [
      ...clicks('220,230', 1),
      ...clicks('220,230', 1),
    ]);
    await causes('right_click', { x: 240, y: 250 }, BUTTON, clicks('240,250', 3));
    await causes('drag', { from: { x: 200, y: 200 }, to: { x: 420, y: 310 } }, BUTTON, [
      'P 200,200 1',
      'R 420,310 1',
    ]);
    await causes(
      'scroll',
      { x: 260, y: 270, direction: 'down', amount: 1 },
      BUTTON,
      clicks('260,270', 5),
    );
    await causes('key', { keys: 'Left' }, KEY, ['Left']);
    await causes('type', { text: 'hi' }, KEY, ['h', 'i']);
    // This application lists no elements, so each step alone would return a screenshot.
    const batch = await pilot.batch(
      ['computer_key', { keys: 'Up' }],
      ['computer_observe'],
      ['computer_click', { x: 200, y: 210 }],
      ['list_windows'],
    );
    expect(batch.map((one) => [one.failed, one.png !== undefined])).toEqual([
      [false, false],
      [false, false],
      [false, true],
      [false, false],
    ]);

    await openWindow(desktop, env, /galculator/, 'galculator');
    expect((await pilot.step('wait', { seconds: 0.1 })).text).toContain('galculator');
    await pilot.step('focus', { window: 'Event Tester' });
    await expect.poll(desktop.focusedWindow).toBe('Event Tester');
    await pilot.finish();
    await noteActivity(pilot.home);
  },
);

toolTest(
  named('private_open private_copy private_close'),
  'a private desktop is opened, gives up a file, and is destroyed',
  async () => {
    const example = readFileSync(join(ROOT, 'packaging/private-desktop.yaml'), 'utf8');
    const pilot = await startPilot(desktop, {
      files: {
        '.config/jarvis/manifests/desktop.yaml': `${example}  seed: [papers]\n`,
        '.config/jarvis/manifests/seeds/papers/seeded.txt': 'Sown',
      },
    });
    const runtime = desktop.env.XDG_RUNTIME_DIR;
    const privateDesktops = () =>
      readdirSync(runtime)
        .filter((name) => name.startsWith('jarvis-desktops'))
        .flatMap((name) => readdirSync(join(runtime, name)));

    await pilot.ask();
    await pilot.asking('private_open', { task: 'Do a sum', application: 'galculator' });
    await pilot.until(/(button|toggle) "7"/);
    expect(privateDesktops()).toHaveLength(1);
    await pilot.asking('private_copy', { file: 'seeded.txt', to: '~/seeded.txt' });
    expect(pilot.home.read('seeded.txt')).toBe('Sown');
    const copy = (to) => pilot.asking('private_copy', { file: 'seeded.txt', to });
    expect((await copy('~/Documents/')).asked).toContain('to ~/Documents/seeded.txt');
    pilot.home.write('Documents/seeded.txt', 'Older');
    expect((await copy('~/Documents')).asked).toContain('replace the file that is there');
    expect(pilot.home.read('Documents/seeded.txt')).toBe('Sown');
    const unclear = await pilot.attempt('private_copy', { file: 'seeded.txt', to: '~/Papers' });
    expect(unclear.text).toContain('give "~/Papers/"');
    await pilot.asking('private_close');
    await expect.poll(privateDesktops).toEqual([]);
    await pilot.finish();
    await noteActivity(pilot.home);
  },
);
