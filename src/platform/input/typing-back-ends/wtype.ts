import { isWayland } from '../../../lib/detect-desktop.ts';
import { pressChord, typeText } from '../../wayland/wtype.ts';
import type { KeyboardParts, TypingBackEnd } from './back-end.ts';

export function wtypeTyping({ programs }: KeyboardParts): TypingBackEnd {
  return {
    suits: (desktop) => isWayland(desktop) && !desktop.isGnome && !desktop.isKde,
    async open() {
      // With nothing to type, it fails only where the compositor has no virtual keyboard.
      await programs.output('wtype', '');
      return {
        canType: () => true,
        type: (text, check) => typeText(programs, text, check),
        async press(chord, times, check) {
          for (let left = times; left > 0; left--) await pressChord(programs, chord, check);
        },
      };
    },
  };
}
