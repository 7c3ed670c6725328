import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from '../../test/support/home.ts';

export const GUIDE = readFileSync(join(ROOT, 'docs/guide.md'), 'utf8');

const boldIn = (text) => [...text.matchAll(/\*\*(.+?)\*\*/gs)].map(([, label]) => label);

/** Uses the windows as a reader of the guide does, and notes each label that was really on the screen. */
export function startReading() {
  const [introduction, ...unread] = GUIDE.split(/^## /m);
  expect(boldIn(introduction), 'labels outside any section').toEqual([]);
  const met = new Set();

  return {
    unread,
    met,

    /** Follows the next section, and fails if it has a bold label that the steps didn't meet. */
    async section(heading, steps) {
      const text = unread.shift();
      expect(text?.split('\n')[0]).toBe(heading);
      met.clear();
      await steps();
      const strangers = boldIn(text).filter((label) => !met.has(label));
      expect(strangers, `labels under "${heading}" that were never met`).toEqual([]);
    },

    /** Gives the ways to use one window. While a dialog is open, only the dialog is used. */
    at(page) {
      const front = page.getByRole('document').or(page.getByRole('dialog')).last();
      const field = (label) => {
        met.add(label);
        return page.getByLabel(label, { exact: true });
      };
      return {
        page,
        /** Some buttons tell a screen reader more than they show. That longer name is `name`. */
        async press(label, name = label) {
          const button = front.getByRole('button', { name, exact: true }).first();
          if (name !== label) expect(await button.innerText()).toBe(label);
          await button.click();
          met.add(label);
        },
        async choose(label) {
          await page.getByRole('radio', { name: label }).check();
          met.add(label);
        },
        turnOn: (label) => field(label).click(),
        pick: (label, option) => field(label).selectOption(option),
        fill: (label, text) => field(label).fill(text),
        async enter(label, text) {
          await field(label).fill(text);
          await field(label).press('Enter');
        },
        async sees(...labels) {
          for (const label of labels) {
            const named = page.getByText(label, { exact: true }).or(field(label));
            await named.filter({ visible: true }).first().waitFor();
          }
        },
        shows: (text) => expect.poll(() => page.getByRole('main').innerText()).toMatch(text),
      };
    },
  };
}
