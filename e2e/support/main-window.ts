import { expect } from 'vitest';

/** Presses the main window's buttons, and waits for its text. */
export const driverOf = (page) => ({
  press: (name) => page.getByRole('button', { name, exact: true }).first().click(),
  shows: (text) => expect.poll(() => page.innerText('main')).toMatch(text),
});
