import { expect, test } from 'vitest';
import { openBrowserField } from '../e2e/support/browser.ts';
import {
  dictateLetter,
  LETTER,
  rewriteAndUndo,
  startDictating,
  USERS_CLIPBOARD,
} from '../e2e/support/dictation.ts';
import { useDesktop } from '../test/support/desktop.ts';

const desktop = useDesktop();

test('on X11, a letter is dictated into an editor and a browser, then rewritten in place and restored', async () => {
  const { claude, home, app, clipboard, screen, picture } = await startDictating(desktop);
  const showsChanges = async () => {
    const hud = await app.page('hud');
    expect(await hud.locator('ins').allInnerTexts()).toContain('I am most grateful ');
    await picture('rewritten');
  };

  const editor = await screen.openEditor(home.env);
  await dictateLetter(desktop, editor.read);
  await rewriteAndUndo(desktop, claude, editor.read, showsChanges);
  await editor.close('SIGKILL');

  const browser = await openBrowserField(home.env);
  await dictateLetter(desktop, browser.read);
  await rewriteAndUndo(desktop, claude, browser.read);
  expect(browser.enters()).toBe(0);
  expect(await clipboard.read('clipboard')).toBe(USERS_CLIPBOARD);
  const kept = JSON.parse((await home.jarvis('dictations', '--json')).stdout);
  expect(kept.map(({ text }) => text)).toEqual([LETTER, LETTER]);
});
