import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { expect } from 'vitest';

const NARROW = { width: 380, height: 640 };

/** Lists the parts of the page that scroll sideways, which only code and tables may do. */
const STICKS_OUT = `[...document.querySelectorAll('body, main, .scroller, .sidebar, .sheet-body')]
  .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className || part.tagName)`;

/**
 * Checks a page with axe in light and dark, and checks that nothing sticks out at 200% or in a narrow window.
 * With SCREENSHOTS set to a folder, it saves each look there.
 */
export async function inspectLooks(app, page, name) {
  const window = await app.electron.browserWindow(page);
  // The HUD's window has no page of its own, only a view that holds one.
  const contents = await window.evaluateHandle(
    (own) => own.webContents ?? own.contentView.children[0].webContents,
  );
  await page.evaluate(`globalThis.axe || (() => { ${axe.source} })(); 0`);
  const setZoom = async (zoom) => {
    await contents.evaluate((own, factor) => own.setZoomFactor(factor), zoom);
    await expect.poll(() => page.evaluate('devicePixelRatio')).toBe(zoom);
  };
  const setSize = async (size) => {
    await window.evaluate((own, { width, height }) => own.setContentSize(width, height), size);
    await expect.poll(() => page.evaluate('innerWidth')).toBe(size.width);
  };
  const inspect = async (look, colorScheme, usesAxe) => {
    // A colour that is still fading would have the wrong contrast.
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { violations = [] } = usesAxe ? await page.evaluate('axe.run()') : {};
    const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    if (process.env.SCREENSHOTS) {
      await page.evaluate(
        'new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))',
      );
      const png = await contents.evaluate(async (own) =>
        (await own.capturePage()).toPNG().toString('base64'),
      );
      writeFileSync(join(process.env.SCREENSHOTS, `${name}-${look}.png`), png, 'base64');
    }
    expect([...faults, ...(await page.evaluate(STICKS_OUT))], `${name}, ${look}`).toEqual([]);
  };

  await inspect('light', 'light', true);
  if (process.env.SCREENSHOTS) await inspect('dark', 'dark', false);
  await setZoom(2);
  await inspect('dark-200', 'dark', true);
  await setZoom(1);
  if (await window.evaluate((own) => own.isResizable())) {
    const [width, height] = await window.evaluate((own) => own.getContentSize());
    await setSize(NARROW);
    await inspect('narrow', 'light', false);
    await setSize({ width, height });
  }
  await page.emulateMedia({ colorScheme: null, reducedMotion: null });
}
