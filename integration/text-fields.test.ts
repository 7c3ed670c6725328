import { expect, onTestFinished, test } from 'vitest';
import { openBrowserField } from '../e2e/support/browser.ts';
import { openDesktop } from '../src/platform/desktop.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { makeHome } from '../test/support/home.ts';
import { start } from '../test/support/processes.ts';

const x11 = useDesktop();
const always = () => Promise.resolve();
const TEXT = 'Zoë wrote a line that is long enough to be pasted.\nAnd another.';

function setUp() {
  const home = makeHome({}, x11.env);
  const desktop = openDesktop(home.env, home.places);
  onTestFinished(() => desktop[Symbol.dispose]());
  return { home, ...desktop };
}

test('in a browser that shows nothing through AT-SPI, only text that is found by selecting it is erased or replaced', async () => {
  const { home, textFields, clipboard, programs } = setUp();
  const picture = Buffer.from('\x89PNG, not text', 'latin1');
  await programs.launch('xclip', ['-selection', 'clipboard', '-target', 'image/png'], picture);
  const browser = await openBrowserField(home.env, { isSeen: false });
  const field = await textFields.focused();
  expect(field.kind).toBe('unseen');

  expect(await field.replaceBeforeCursor('', TEXT, always)).toBe(true);
  expect(await field.replaceBeforeCursor('other.', ' end', always)).toBe(true);
  await expect.poll(browser.read).toBe(TEXT.replace('other.', ' end'));
  await x11.press('x');
  expect(await field.replaceBeforeCursor(' end', '', always)).toBe(false);
  await x11.press('y');
  const whole = TEXT.replace('other.', ' endxy');
  await expect.poll(browser.read).toBe(whole);

  await x11.press('ctrl+a');
  await expect.poll(() => clipboard.read('primary')).toBe(whole);
  const putBack = await (await textFields.selected()).replace('Short.');
  await expect.poll(browser.read).toBe('Short.');
  expect(await putBack()).toBe(true);
  await expect.poll(browser.read).toBe(whole);
  expect(browser.enters()).toBe(0);
  const kept = ['-out', '-selection', 'clipboard', '-target', 'image/png'];
  expect(await programs.bytes('xclip', kept)).toEqual(picture);
});

test("in a browser's rich editor, the cursor's paragraph is read", async () => {
  const { home, textFields } = setUp();
  const editor =
    '<div contenteditable><p>First.</p><ul><li>We saw the <b>old</b> house.</li></ul></div>';
  // The page places the cursor, since Chromium drops the keys that come just after it has loaded.
  const placeCursor =
    "document.querySelector('div').focus(); getSelection().collapse(document.querySelector('li').lastChild, 1)";
  await openBrowserField(home.env, {
    field: `<input onfocus="setTimeout(() => { ${placeCursor} })">${editor}`,
  });
  const around = async () => {
    const field = await textFields.focused();
    return [await field.textBeforeCursor(13), await field.textAfterCursor(20)];
  };
  await expect.poll(around).toEqual([' saw the old ', 'house.']);
  await x11.tool('xdotool', 'key', 'End', 'Return');
  await expect.poll(async () => (await around())[0]).not.toMatch(/\w/);
});

test("a password field is known as one, and its text isn't read", async () => {
  const { home, textFields } = setUp();
  await openBrowserField(home.env, { field: '<input type="password" value="hunter2">' });
  await expect.poll(async () => (await textFields.focused()).kind).toBe('password');
  await x11.press('ctrl+a');
  expect(await (await textFields.focused()).textBeforeCursor(10)).toBeUndefined();
  expect(await textFields.selected()).toBeUndefined();
});

test('a terminal of an unknown name gets no line break and no erasing, and typing stops when the focus leaves it', async () => {
  const { home, textFields } = setUp();
  const open = async (name) => {
    home.write(name, '');
    const record = ['sh', '-c', 'stty -icanon; cat > "$0"', home.path(name)];
    start('xterm', ['-class', 'Shell', '-T', name, '-e', ...record], { env: home.env });
    await expect.poll(x11.focusedWindow).toBe(name);
  };
  await open('first');
  const field = await textFields.focused();
  expect(field).toMatchObject({ kind: 'terminal', takesLines: false });
  await field.replaceBeforeCursor('', 'ls\nrm', always);
  expect(await field.replaceBeforeCursor('rm', '', always)).toBe(false);
  await expect.poll(() => home.read('first')).toBe('ls rm');

  const typing = field.replaceBeforeCursor('', 'abc '.repeat(5000), always).catch(String);
  await open('second');
  expect(await typing).toContain('The focus moved');
});
