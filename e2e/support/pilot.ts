import { expect } from 'vitest';
import { call, startClaude } from '../../test/support/claude-server.ts';
import { CONFIG, makeHome } from '../../test/support/home.ts';
import { launch, RITUAL_OVER } from './app.ts';

/** The tray app, with a test in the model's seat: each call is made when the test makes it, and gives its result. */
export async function startPilot(desktop, { config = '', files = {}, ...program } = {}) {
  const claude = await startClaude();
  const home = desktop.home ?? makeHome();
  Object.assign(home.env, claude.env);
  for (const file of Object.entries({ ...RITUAL_OVER, [CONFIG]: config, ...files }))
    home.write(...file);
  const app = await launch(desktop, home, program);
  let reply;
  let seen = [];
  const nextRequest = () =>
    new Promise((arrived) =>
      claude.add(() => new Promise((resolve) => arrived((reply = resolve)))),
    );
  const batch = async (...calls) => {
    const [answer, arrival] = [reply, nextRequest()];
    answer({ calls: calls.map(([name, input = {}]) => call(name, input)) });
    await arrival;
    return claude
      .results()
      .slice(-calls.length)
      .map(({ content, is_error: failed = false }) => {
        const [{ text }, image] = typeof content === 'string' ? [{ text: content }] : content;
        if (!failed) seen = [text, ...seen];
        return { text, failed, png: image && Buffer.from(image.source.data, 'base64') };
      });
  };
  const attempt = async (name, input) => (await batch([`computer_${name}`, input]))[0];
  /** As a model would, since a busy application draws late. */
  const waitFor = async (isThere) => {
    for (let tries = 0; tries < 12 && !isThere(); tries++)
      await pilot.step('wait', { seconds: 0.3 });
  };
  const pilot = {
    claude,
    home,
    app,
    batch,
    attempt,
    async step(name, input) {
      const result = await attempt(name, input);
      expect(result.failed, result.text).toBe(false);
      return result;
    },
    /** Makes a call that opens a dialog, answers that, and gives the result with the dialog's words. */
    async asking(name, input, answer = 'Allow', meanwhile) {
      const result = attempt(name, input);
      const dialog = await app.dialog();
      const asked = await dialog.innerText('body');
      await meanwhile?.(dialog);
      await dialog
        .getByRole('button', { name: answer })
        .evaluate((button) => void setTimeout(() => button.click()));
      return { ...(await result), asked };
    },
    /** Starts a turn, and waits for its first request. */
    async ask(text = 'Do the task.') {
      const arrival = nextRequest();
      await desktop.bus.call('Ask', text);
      await arrival;
      seen = [];
    },
    async begin(input = {}, meanwhile) {
      await pilot.ask();
      const [result] = await Promise.all([pilot.asking('observe', input), meanwhile?.()]);
      expect(result.failed, result.text).toBe(false);
      return result;
    },
    /** For a call that is never answered. */
    send: (name, input) => reply({ calls: [call(`computer_${name}`, input)] }),
    /** Makes a call during or before which the screen locks. The turn must end with no further request. */
    async untilLocked(name, input) {
      const { length } = claude.requests;
      pilot.send(name, input);
      await desktop.bus.reaches('idle');
      await app.hudShows('screen is locked');
      expect(claude.requests).toHaveLength(length);
    },
    async finish() {
      reply('Done.');
      await desktop.bus.reaches('idle');
    },
    /** The number of the element whose line matches, from the latest result that has it. */
    async element(pattern) {
      const line = () =>
        seen
          .flatMap((text) => text.split('\n'))
          .find((one) => /^\d+ /.test(one) && pattern.test(one));
      await waitFor(line);
      expect(line(), `${pattern} in\n${seen.slice(0, 2).join('\n')}`).toBeDefined();
      return parseInt(line());
    },
    click: async (pattern) => pilot.step('click', { element: await pilot.element(pattern) }),
    /** Until the latest result shows something. */
    async until(pattern) {
      await waitFor(() => pattern.test(seen[0]));
      expect(seen[0]).toMatch(pattern);
    },
  };
  return pilot;
}
