import { expect, test } from 'vitest';
import { useDesktop } from '../test/support/desktop.ts';
import { start } from '../test/support/processes.ts';
import { utter } from '../test/support/speech.ts';
import { expectSaidOnly } from '../test/support/transcripts.ts';
import { click } from './support/app.ts';
import { DICTATION_KEY, startDictating, untilListening } from './support/dictation.ts';

const desktop = useDesktop();

test('a held key dictates until it is let go, and text is kept when the focus has moved', async () => {
  const { home, app, screen, picture } = await startDictating(desktop);
  const editor = await screen.openEditor(home.env);
  await desktop.tool('xdotool', 'keydown', DICTATION_KEY);
  await untilListening(desktop);
  await desktop.speak(await utter('The parcel arrived this morning.'));
  await app.hudShows(/morning/);
  await picture('dictating');
  await desktop.tool('xdotool', 'keyup', DICTATION_KEY);
  await expect.poll(editor.read).not.toBe('');
  const first = await editor.read();
  expectSaidOnly(first, 'The parcel arrived this morning.');
  await desktop.bus.reaches('idle');

  await desktop.press(DICTATION_KEY);
  await untilListening(desktop);
  await desktop.speak(await utter('It was very heavy.'));
  await expect.poll(editor.read).not.toBe(first);
  expectSaidOnly(await editor.read(), `${first} It was very heavy.`);
  start('xterm', ['-T', 'Shell', '-e', 'sh', '-c', 'stty -icanon; cat > typed'], {
    env: home.env,
    cwd: home.dir,
  });
  await expect.poll(desktop.focusedWindow).toBe('Shell');
  await desktop.speak(await utter('Good morning. New line. Nice weather.'));
  await app.hudShows('The focus moved');
  await desktop.bus.reaches('idle');
  await picture('dictation-kept');
  expect(home.read('typed')).toBe('');

  await click(desktop, await app.page('hud'), 'Type it here');
  await expect.poll(() => home.read('typed')).toMatch(/^Good morning.* weather$/);
});
