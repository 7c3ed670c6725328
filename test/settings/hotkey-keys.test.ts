import { expect, test } from 'vitest';
import { hotkeyOf } from '../../src/apps/ui/main/settings/hotkeys/pressed-keys.ts';
import { parseYaml } from '../../src/lib/files/yaml-file.ts';
import { parseAccelerator } from '../../src/platform/input/accelerator.ts';
import { isSameHotkey, shortcutClash } from '../../src/protocol/hotkey-keys.ts';
import { settingsSchema } from '../../src/settings/schema.ts';

const load = (text) => parseYaml(text, settingsSchema([]), 'config.yaml');

test.each([
  'F9',
  'Shift+F9',
  'Ctrl+Alt+J',
  'super+j',
  'CommandOrControl+Shift+Space',
  'Ctrl+Space',
  'Alt+Space',
  'Ctrl+K',
  'Meta+,',
  'Ctrl + Alt + Up',
  'MediaPlayPause',
  'ScrollLock',
])('config.yaml may have the hotkey %s', (keys) => {
  expect(load(`hotkey: "${keys}"`).hotkey).toBe(keys);
});

test.each([
  ['Win+J', 'write Super+J'],
  ['banana', 'expected keys such as'],
  ['Crtl+J', 'expected keys such as'],
  ['Ctrl+Alt', 'expected keys such as'],
  ['AltGr+J', 'expected keys such as'],
  ['J', 'needed for typing'],
  ['Space', 'needed for typing'],
  ['Shift+J', 'needed for typing'],
])('config.yaml may not have the hotkey %s', (keys, reason) => {
  expect(() => load(`hotkey: ${keys}`)).toThrow(reason);
  expect(() => load(`dictation_hotkey: ${keys}`)).toThrow(reason);
});

test.each([
  'Ctrl+C',
  'Ctrl+Q',
  'Shift+Ctrl+V',
  'Ctrl+Shift+T',
  'Ctrl+Left',
  'Ctrl+Enter',
  'Alt+Tab',
])('the Hotkeys page refuses %s, but a config.yaml that has it still loads', (keys) => {
  expect(shortcutClash(keys)).toMatch('a shortcut in most programs');
  expect(load(`hotkey: ${keys}`).hotkey).toBe(keys);
});

test('two spellings of the same keys are the same hotkey', () => {
  expect([
    isSameHotkey('alt+control+Return', 'Ctrl+Alt+Enter'),
    isSameHotkey('Ctrl+J', 'Ctrl+Alt+J'),
  ]).toEqual([true, false]);
});

test.each([
  ['Cmd+,', ['Super'], 'comma'],
  ['Ctrl+Option+PageUp', ['Ctrl', 'Alt'], 'Page_Up'],
  ['f9', [], 'F9'],
])("a compositor gets %s in X's names", (keys, modifiers, key) => {
  expect(parseAccelerator(keys)).toEqual({ modifiers, key });
});

test.each([
  ['German', 'z', 'KeyY', 'Ctrl+Alt+Z'],
  ['German', 'ö', 'Semicolon', undefined],
  ['French', 'é', 'Digit2', 'Ctrl+Alt+2'],
  ['French', 'm', 'Semicolon', 'Ctrl+Alt+M'],
  ['French', ',', 'KeyM', 'Ctrl+Alt+,'],
  ['Russian', 'о', 'KeyJ', 'Ctrl+Alt+J'],
  ['Turkish', 'ı', 'KeyI', undefined],
  ['American', 'ArrowUp', 'ArrowUp', 'Ctrl+Alt+Up'],
])('on a %s keyboard, %s on the key %s is recorded as %s', (_, key, code, keys) => {
  expect(hotkeyOf({ key, code, ctrlKey: true, altKey: true })).toBe(keys);
});
