import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { start } from '../../test/support/processes.ts';
import { chromiumArguments } from './browser.ts';

const SEED = Number(process.env.SEED ?? 1);

/** Starts an application, and moves its window to a place that depends on the seed. */
export async function openWindow(desktop, env, title, command, ...args) {
  const process = start(command, args, { env: { ...env, ...desktop.env } });
  await expect.poll(desktop.focusedWindow).toMatch(title);
  const id = await desktop.tool('xdotool', 'getwindowfocus');
  const along = (prime, room) => String(20 + (((SEED + command.length) * prime) % room));
  await desktop.tool('xdotool', 'windowmove', '--sync', id, along(7919, 400), along(104_729, 180));
  return Object.assign(process, { id });
}

const LIST = 'Crème fraîche\nKäse × 2\nмолоко\n豆腐';

async function writeList(pilot) {
  await pilot.step('type', { element: await pilot.element(/field/), text: LIST });
  await pilot.click(/menu "File"/);
  await pilot.click(/item "Save As/);
  await pilot.until(/button "Save"/);
  await pilot.step('key', { keys: 'ctrl+a' });
  await pilot.step('type', { text: pilot.home.path('épicerie.txt') });
  await pilot.click(/button "Save"/);
}

const FORM = `<!doctype html><meta charset="utf-8"><title>Entry form</title><form method="post">
  <p><label>Name <input name="name"></label> <p><label>PIN <input name="pin" type="password" value="hunter2"></label>
  <p><label><input type="checkbox" name="news"> Newsletter</label> <p style="margin-top: 900px"><button>Send</button></form>`;

export const TASKS = {
  editor: {
    open: (desktop, env) => openWindow(desktop, env, /Mousepad/, 'mousepad'),
    run: writeList,
    check: ({ home }) => expect.poll(() => home.read('épicerie.txt')).toBe(LIST),
  },
  calculator: {
    open: (desktop, env) => openWindow(desktop, env, /galculator/, 'galculator'),
    async run(pilot) {
      for (const key of ['7', '8', '\\*', '9', '='])
        await pilot.click(new RegExp(`(button|toggle) "${key}"`));
      await pilot.step('key', { keys: 'ctrl+c' });
    },
    async check(_pilot, _opened, desktop) {
      expect(await desktop.tool('xclip', '-o', '-selection', 'clipboard')).toBe('702');
    },
  },
  form: {
    async open(desktop, env) {
      const posted = [];
      const server = createServer(async (request, response) => {
        if (request.method === 'POST')
          posted.push(Object.fromEntries(new URLSearchParams(await textOf(request))));
        response
          .setHeader('content-type', 'text/html')
          .end(posted.length > 0 ? '<title>Thanks</title>Received' : FORM);
      });
      await once(server.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => server.close().closeAllConnections());
      const window = await openWindow(
        desktop,
        { ACCESSIBILITY_ENABLED: '1', ...env },
        /Entry form/,
        'chromium',
        ...chromiumArguments(`http://127.0.0.1:${server.address().port}/`, !env.NO_AT_BRIDGE),
      );
      return Object.assign(window, { posted });
    },
    async run(pilot) {
      await pilot.until(/field "Name"/);
      await pilot.step('type', {
        element: await pilot.element(/field "Name"/),
        text: 'Zoë Ångström',
      });
      await pilot.click(/checkbox "Newsletter"/);
      await pilot.step('scroll', { direction: 'down', amount: 15 });
      const { asked } = await pilot.asking('click', {
        element: await pilot.element(/button "Send"/),
      });
      expect(asked).toContain('"Send" may delete, send, pay for or replace something');
    },
    async check(_pilot, { posted }) {
      await expect
        .poll(() => posted)
        .toEqual([{ name: 'Zoë Ångström', pin: 'hunter2', news: 'on' }]);
    },
  },
};

/** A window that prints each key and click that it gets. */
export function openEventTester(desktop, env) {
  const command = 'stdbuf -oL xev -event keyboard -event button';
  return openWindow(desktop, env, /Event Tester/, ...command.split(' '));
}
