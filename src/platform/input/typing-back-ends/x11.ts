import { setTimeout as sleep } from 'node:timers/promises';
import { X11Keyboard } from '../../x11/keyboard.ts';
import { MODIFIER_BITS, X11 } from '../../x11/x11.ts';
import type { Check, KeyboardParts, TypingBackEnd } from './back-end.ts';

const RELEASE_MS = 10_000;

export function x11Typing({ desktop: { x11Display = '' } }: KeyboardParts): TypingBackEnd {
  const withKeyboard = async (
    check: Check,
    use: (keyboard: X11Keyboard, ready: Check) => Promise<void>,
  ): Promise<void> => {
    using x = await X11.open(x11Display);
    const keyboard = new X11Keyboard(x);
    // The hotkey that ends dictation may still be down, and would make a shortcut of each letter.
    const ready = async (): Promise<void> => {
      const signal = AbortSignal.timeout(RELEASE_MS);
      while ((await x.pointer()).held & MODIFIER_BITS) await sleep(20, undefined, { signal });
      await check();
    };
    await ready();
    await use(keyboard, ready).finally(() => keyboard.restore());
  };
  return {
    suits: ({ sessionType }) => sessionType === 'x11',
    async open() {
      using _ = await X11.open(x11Display);
      return {
        canType: () => true,
        type: (text, check) =>
          withKeyboard(check, (keyboard, ready) => keyboard.write(text, ready)),
        press: (chord, times, check) =>
          withKeyboard(check, async (keyboard, ready) => {
            for (let left = times; left > 0; left--)
              await ready().then(() => keyboard.chord(chord));
          }),
      };
    },
  };
}
