import { expect, test } from 'vitest';
import { takenByGnome } from '../../src/platform/input/gnome-shortcuts.ts';

const SETTINGS = `org.gnome.desktop.wm.keybindings switch-input-source ['<Super>space', 'XF86Keyboard']
org.gnome.desktop.wm.keybindings switch-panels ['<Primary><Alt>Tab']`;

test.each([
  ['Press <Super>space', true],
  ['Press <Alt><Control>tab', true],
  ['Press <Shift><Super>space', false],
  ['Press <Control><Alt>space', false],
])('whether GNOME uses "%s" itself is %s', async (trigger, expected) => {
  const isTaken = await takenByGnome({
    async output(...args) {
      if (!args.includes('org.gnome.desktop.wm.keybindings')) throw new Error('No such schema');
      return SETTINGS;
    },
  });
  expect(isTaken(trigger)).toBe(expected);
});
