import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { expect } from 'vitest';

/** Checks a page's accessibility in light and dark, and that nothing sticks out at 200%. With SCREENSHOTS, saves each look there. */
export async function inspectLooks(app, page, name) {
  await page.evaluate(`globalThis.axe || (() => { ${axe.source} })(); 0`);
  for (const [theme, zoom] of [
    ['light', 1],
    ['dark', 2],
  ]) {
    await page.emulateMedia({ colorScheme: theme });
    await (
      await app.electron.browserWindow(page)
    ).evaluate(({ webContents }, factor) => webContents.setZoomFactor(factor), zoom);
    await expect.poll(() => page.evaluate('devicePixelRatio')).toBe(zoom);
    const { violations } = await page.evaluate('axe.run()');
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      `${name}, ${theme}`,
    ).toEqual([]);
    expect(
      await page.$eval('main', (main) => main.scrollWidth - main.clientWidth),
      `${name}, ${theme}`,
    ).toBe(0);
    if (process.env.SCREENSHOTS) {
      const png = await (
        await app.electron.browserWindow(page)
      ).evaluate(async (window) => (await window.capturePage()).toPNG().toString('base64'));
      writeFileSync(join(process.env.SCREENSHOTS, `${theme}-${name}.png`), png, 'base64');
    }
  }
  await (
    await app.electron.browserWindow(page)
  ).evaluate(({ webContents }) => webContents.setZoomFactor(1));
}
