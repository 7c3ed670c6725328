import { expect } from 'vitest';

const MAX_STOPS = 120;

/** Runs in the page. It describes the control that has the focus, and lists those that haven't had it yet. */
function noteFocus(isFirst) {
  const { document, getComputedStyle, innerHeight } = globalThis;
  const nameOf = (one) =>
    (one.ariaLabel ?? one.labels?.[0]?.innerText ?? one.innerText).trim().slice(0, 80);
  const focused = document.activeElement;
  const front = document.querySelector(':modal') ?? document;
  const isUsable = (one) => one.checkVisibility() && !one.disabled;
  if (isFirst) {
    globalThis.reached = new Set();
    // A control that loads later may appear behind the focus, so only those that are here now count.
    const controls = front.querySelectorAll('button, input, select, textarea, a[href], summary');
    globalThis.awaited = [...controls].filter(isUsable);
  }
  // A box for a time has a stop for each of its parts.
  const isAgain = globalThis.reached.has(focused) && focused.type !== 'time';
  globalThis.reached.add(focused);
  const { top, bottom } = focused.getBoundingClientRect();
  return {
    name: focused === document.body ? undefined : nameOf(focused),
    isAgain,
    // A box for text shows its cursor, and Chromium marks the parts of a time itself.
    isMarked:
      focused.matches('textarea, [type=time]') || getComputedStyle(focused).outlineStyle !== 'none',
    isInSight: bottom > 0 && top < innerHeight,
    missed: globalThis.awaited
      .filter((one) => isUsable(one) && !globalThis.reached.has(one))
      .map(nameOf),
  };
}

/** Uses a page with nothing but the keyboard. */
export function keysOf(page) {
  const focus = (isFirst = true) => page.evaluate(noteFocus, isFirst);
  const focusedName = async () => (await focus()).name;
  const tabTo = async (name) => {
    for (let stops = 0; (await focusedName()) !== name; stops++) {
      expect(stops, `presses of Tab to reach "${name}"`).toBeLessThan(MAX_STOPS);
      await page.keyboard.press('Tab');
    }
  };
  return {
    focusedName,
    tabTo,
    async activate(name) {
      await tabTo(name);
      await page.keyboard.press('Enter');
    },
    /** Goes once round with Tab, and gives what is wrong: a control that it skips, or whose focus can't be seen. */
    async faultsOfTabbing() {
      const faults = [];
      for (let stops = 0; stops < MAX_STOPS; stops++) {
        await page.keyboard.press('Tab');
        const { name, isAgain, isMarked, isInSight, missed } = await focus(stops === 0);
        if (name === undefined) continue;
        if (isAgain) return [...faults, ...missed.map((one) => `Tab skips "${one}".`)];
        if (!isMarked || !isInSight) faults.push(`The focus on "${name}" can't be seen.`);
      }
      return [...faults, 'Tab never comes round.'];
    },
  };
}
