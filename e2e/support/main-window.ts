import { expect } from 'vitest';

/** Uses the main window by its visible labels. While a dialog is open, only the dialog is used. */
export function driverOf(page) {
  const front = async () => {
    const dialog = page.locator('dialog[open]');
    return (await dialog.count()) > 0 ? dialog.last() : page;
  };
  return {
    press: async (name) =>
      (await front()).getByRole('button', { name, exact: true }).first().click(),
    /** Presses a button of the sidebar. */
    visit: (name) => page.locator('nav').getByRole('button', { name, exact: true }).click(),
    field: (label) => page.getByLabel(label, { exact: true }),
    shows: (text) => expect.poll(() => page.innerText('main')).toMatch(text),
  };
}

/** Opens the main window at a page, as `jarvis open` does. */
export async function openMain(app, home, name) {
  await home.jarvis('open', name);
  const page = await app.page('main');
  await page.locator('main').waitFor();
  return { page, ...driverOf(page) };
}

/** Closes the window as its title bar's button does, so that the page sees it coming. */
export async function closeMain(app) {
  const window = await app.electron.browserWindow(await app.page('main'));
  await window.evaluate((own) => own.close());
  await app.closes('main');
}
