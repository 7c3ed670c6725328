import { expect, onTestFinished } from 'vitest';
import { openDesktop } from '../../src/platform/desktop.ts';
import { startClaude } from '../../test/support/claude-server.ts';
import { CONFIG, makeHome, ROOT } from '../../test/support/home.ts';
import { readScreen } from '../../test/support/screen-reader.ts';
import { sox, utter } from '../../test/support/speech.ts';
import { launch, RITUAL_OVER } from './app.ts';

export const DICTATION_KEY = 'ctrl+alt+shift+space';
export const DICTATION_SETTINGS = 'follow_up: false\nvocabulary: [Jenifer]\n';
export const USERS_CLIPBOARD = 'what the user had copied';

const OPENING = 'Dear Jenifer,\n\nThank you for the lovely flowers.';
export const LETTER = `${OPENING} They are standing on the kitchen table.\n\nBest wishes.`;

/** Starts the tray app on an X11 desktop, for a user who has something on the clipboard. */
export async function startDictating(desktop) {
  const claude = await startClaude();
  const home = makeHome({ ...RITUAL_OVER, [CONFIG]: DICTATION_SETTINGS }, claude.env);
  const app = await launch(desktop, home);
  const own = openDesktop(home.env, home.places);
  onTestFinished(() => own[Symbol.dispose]());
  await own.clipboard.write(USERS_CLIPBOARD);
  const picture = async (name) =>
    (await app.page('hud')).screenshot({ path: `${ROOT}/test-results/${name}.png` });
  return {
    claude,
    home,
    app,
    picture,
    clipboard: own.clipboard,
    screen: await readScreen(own.session),
  };
}

/** Waits as a user does for the cue, which sounds once the microphone is live. */
export async function untilListening({ bus, tool, speak }) {
  await bus.reaches('listening');
  await expect
    .poll(() => tool('pactl', 'list', 'source-outputs'))
    .toMatch(/process.binary = "(electron|jarvis)/);
  await speak(await sox('-n -r 16000 -c 1 -b 16', 'synth 1 pinknoise vol 0.001'));
}

/** Dictates a letter with paragraphs, a name from the vocabulary and a correction. `read` gives the field's text. */
export async function dictateLetter(desktop, read, onFirstWords) {
  const says = async (words, text) => {
    await desktop.speak(await utter(words));
    await onFirstWords?.();
    onFirstWords = undefined;
    await expect.poll(read, { message: `after "${words}"` }).toBe(text);
  };
  await desktop.press(DICTATION_KEY);
  await untilListening(desktop);
  await says('Dear Jennifer, comma, new paragraph. Thank you for the lovely flowers.', OPENING);
  await says('The weather is terrible today.', `${OPENING} The weather is terrible today.`);
  await says('Scratch that.', OPENING);
  await says(
    'They are standing on the kitchen table, full stop. New paragraph. Best wishes, full stop.',
    LETTER,
  );
  await desktop.speak(await utter('Stop dictation.'));
  await desktop.bus.reaches('idle');
  expect(await read()).toBe(LETTER);
}

/** Has all of the field's text rewritten by voice, and then put back. */
export async function rewriteAndUndo(desktop, claude, read, onRewritten) {
  const says = async (words) => {
    await desktop.press('ctrl+alt+space');
    await untilListening(desktop);
    await desktop.speak(await utter(words));
  };
  const [old, polite] = [await read(), 'Dear Jenifer,\n\nI am most grateful for the flowers.'];
  claude.add(polite);
  await desktop.press('ctrl+a');
  await says('Make this more polite.');
  await expect.poll(read).toBe(polite);
  await desktop.bus.reaches('idle');
  const request = claude.requests.at(-1);
  expect(request.tools ?? []).toEqual([]);
  expect(JSON.stringify(request.messages)).toContain(JSON.stringify(old).slice(1, -1));
  await onRewritten?.();

  // Flite says "undo" wrongly when it is one word.
  await says('Un do that.');
  await expect.poll(read).toBe(old);
  await desktop.bus.reaches('idle');
}
