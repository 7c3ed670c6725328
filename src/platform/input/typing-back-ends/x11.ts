import { setTimeout as sleep } from 'node:timers/promises';
import { X11Keyboard } from '../../x11/keyboard.ts';
import { MODIFIER_BITS, X11 } from '../../x11/x11.ts';
import type { KeyboardParts, TypingBackEnd } from './back-end.ts';

const RELEASE_MS = 10_000;

export function x11Typing({ desktop: { x11Display } }: KeyboardParts): TypingBackEnd {
  return {
    suits: ({ sessionType }) => sessionType === 'x11',
    async type(text, checkLock) {
      if (!x11Display) throw new Error('There is no display.');
      using x = await X11.open(x11Display);
      const keyboard = new X11Keyboard(x);
      // The hotkey that ends dictation may still be down, and would make a shortcut of each letter.
      const released = async (): Promise<void> => {
        const signal = AbortSignal.timeout(RELEASE_MS);
        while ((await x.pointer()).held & MODIFIER_BITS) await sleep(20, undefined, { signal });
        await checkLock();
      };
      await released();
      await keyboard.write(text, released).finally(() => keyboard.restore());
    },
  };
}
