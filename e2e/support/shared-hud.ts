import { afterAll, beforeEach, expect } from 'vitest';
import { serveClaude } from '../../test/support/claude-server.ts';
import { makeHome } from '../../test/support/home.ts';
import { recordBrowser } from '../../test/support/remote-mcp.ts';
import { launch, RITUAL_OVER } from './app.ts';

/** Starts one app for all the tests of a file. Its home has these files. */
export function useSharedHud(desktop, files) {
  const cleanUps = [];
  const cleanUp = (step) => cleanUps.unshift(step);
  const shared = {
    /** Opens the HUD for typing, with a new conversation. */
    async afresh() {
      await shared.raise();
      await shared.press('New conversation');
      await shared.app.hudShows('Try saying');
    },
    async raise() {
      await shared.home.jarvis();
      await shared.app.hudShows('Quit');
      await expect.poll(desktop.focusedWindow).toBe('Jarvis');
    },
    button: (name) => shared.hud.getByRole('button', { name, exact: true }).last(),
    press: (name) => shared.button(name).click(),
    box: () => shared.hud.getByLabel('Request', { exact: true }),
    /** Types a request, which the model answers with these replies. */
    async ask(text, ...replies) {
      shared.claude.add(...replies);
      await shared.box().fill(text);
      await shared.box().press('Enter');
    },
  };
  // Polling works only within a test, so the first test starts the app.
  beforeEach(async () => {
    if (shared.app) return;
    const claude = await serveClaude(cleanUp);
    const home = makeHome({ ...RITUAL_OVER, ...files }, claude.env, cleanUp);
    home.env.PATH = `${home.path('bin')}:${home.env.PATH}`;
    const opened = recordBrowser(home);
    await desktop.tool('xdotool', 'mousemove', '0', '0');
    const app = await launch(desktop, home, { cleanUp, ready: false });
    Object.assign(shared, { claude, home, opened, app });
    await home.jarvis();
    shared.hud = await app.page('hud');
  });
  afterAll(async () => {
    for (const step of cleanUps) await step();
  });
  return shared;
}
