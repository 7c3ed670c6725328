import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Resvg } from '@resvg/resvg-js';
import { expect, test } from 'vitest';
import { ROOT } from '../support/home.ts';

const LOOKS = ['idle', 'waiting', 'listening', 'working', 'muted', 'trouble'];
const PANEL_PIXELS = 22;

/** Tells for each pixel whether the icon covers it, which is all that is left without its colours. */
function outlineOf(look) {
  const { pixels } = new Resvg(readFileSync(join(ROOT, `assets/icons/${look}.svg`)), {
    fitTo: { mode: 'width', value: PANEL_PIXELS },
    font: { loadSystemFonts: false },
  }).render();
  return Array.from({ length: pixels.length / 4 }, (_, at) => pixels[4 * at + 3] > 127);
}

test("the tray's icons differ by shape, in a fifth of their pixels or more", () => {
  const outlines = LOOKS.map(outlineOf);
  const tooAlike = LOOKS.flatMap((look, at) =>
    LOOKS.slice(0, at)
      .filter((_, other) => {
        const differing = outlines[at].filter((isSet, pixel) => isSet !== outlines[other][pixel]);
        return differing.length < PANEL_PIXELS ** 2 / 5;
      })
      .map((other) => `${look} and ${other}`),
  );
  expect(tooAlike).toEqual([]);
});
