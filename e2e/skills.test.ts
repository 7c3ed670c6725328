import { expect, test } from 'vitest';
import { call, startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { makeHome } from '../test/support/home.ts';
import { startDunst } from '../test/support/services.ts';
import { expectSaid } from '../test/support/transcripts.ts';
import { click, launch, RITUAL_OVER, transcribe } from './support/app.ts';

const desktop = useDesktop();

test('a timer that outlived a restart rings, notifies and speaks, and the HUD snoozes it', async () => {
  const claude = await startClaude(
    { calls: [call('start_timer', { duration: '1 second', name: 'coffee' })] },
    'Started.',
  );
  const home = makeHome(RITUAL_OVER, claude.env);
  await home.ask('Go ahead.');
  const dunst = await startDunst(desktop);
  const stopRecording = await desktop.record();

  const app = await launch(desktop, home, { ready: /coffee timer is done/ });
  await desktop.bus.reaches('speaking');
  await desktop.bus.reaches('idle');

  expectSaid(await transcribe(home, await stopRecording()), 'Your coffee timer is done.');
  expect(dunst.bodies()).toEqual([expect.stringContaining('Your coffee timer is done.')]);
  await click(desktop, await app.page('hud'), 'Snooze');
  await app.hudShows('Snoozed for 10 minutes.');
});

test('a dialog offers to trust a folder, and the button under a card undoes the edit', async () => {
  const edit = (old, replacement) => ({
    calls: [call('edit_file', { path: '~/Notes/list.md', old, new: replacement })],
  });
  const claude = await startClaude(
    edit('milk', 'tea'),
    'Changed once.',
    edit('tea', 'jam'),
    'Changed twice.',
  );
  const home = makeHome({ ...RITUAL_OVER, 'Notes/list.md': 'milk\n' }, claude.env);
  const app = await launch(desktop, home);

  await desktop.bus.call('Ask', 'Change it.');
  const dialog = await app.dialog();
  await dialog.getByLabel('Trust undoable edits in ~/Notes').check();
  await click(desktop, dialog, 'Allow');
  await desktop.bus.reaches('idle');
  await home.jarvis();
  await desktop.bus.call('Ask', 'Change it again.');
  await app.hudShows(/Changed twice.*Undo/s);
  expect(home.read('Notes/list.md')).toBe('jam\n');

  await (await app.page('hud')).getByRole('button', { name: 'Undo: Change it again.' }).click();
  await app.hudShows('Restored ~/Notes/list.md.');
  expect(home.read('Notes/list.md')).toBe('tea\n');
  expect((await home.jarvis('approvals')).stdout).toContain('Undoable edits in ~/Notes');
});
