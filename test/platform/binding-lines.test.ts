import { expect, test } from 'vitest';
import { bindingLines } from '../../src/platform/input/binding-lines.ts';
import { makeHome } from '../support/home.ts';

const KEYS = { hotkey: 'Super+J', dictation_hotkey: 'Ctrl+Alt+Shift+Space' };
const [LUA, CONF] = ['Hyprland (hyprland.lua)', 'Hyprland (hyprland.conf)'];

function linesWith(files, command = '/usr/bin/jarvis') {
  const home = makeHome(Object.fromEntries(files.map((name) => [`.config/hypr/${name}`, ''])));
  const all = bindingLines(KEYS, { config: home.places.config, command });
  return Object.fromEntries(all.map(({ desktop, text }) => [desktop, text.split('\n')]));
}

test.each([
  [[], [LUA, CONF]],
  [['hyprland.conf'], [CONF]],
  [['hyprland.lua'], [LUA]],
  [['hyprland.conf', 'hyprland.lua'], [LUA]],
])("with the files %j, Hyprland's lines are offered as %j", (files, offered) => {
  expect(Object.keys(linesWith(files))).toEqual(['i3', 'sway', ...offered]);
});

test("Hyprland's lines bind the global shortcuts, and keep an odd path whole", () => {
  const lines = linesWith([], '/opt/my #1 "app"/jarvis');
  expect(lines[LUA]).toEqual([
    'hl.bind("SUPER + j", hl.dsp.global("org.jarvis.Assistant:listen"))',
    'hl.bind("CTRL + ALT + SHIFT + space", hl.dsp.global("org.jarvis.Assistant:dictate"))',
    String.raw`hl.bind("CTRL + SHIFT + Escape", hl.dsp.exec_cmd("'/opt/my #1 \"app\"/jarvis' stop"))`,
  ]);
  expect(lines[CONF]).toEqual([
    'bind = SUPER, j, global, org.jarvis.Assistant:listen',
    'bind = CTRL ALT SHIFT, space, global, org.jarvis.Assistant:dictate',
    `bind = CTRL SHIFT, Escape, exec, '/opt/my ##1 "app"/jarvis' stop`,
  ]);
});

test("sway's lines report the press and the release", () => {
  expect(linesWith([]).sway.slice(0, 2)).toEqual([
    'bindsym --no-repeat Mod4+j exec /usr/bin/jarvis listen --press',
    'bindsym --release Mod4+j exec /usr/bin/jarvis listen --release',
  ]);
});
