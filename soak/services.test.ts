import { expect, onTestFinished, test } from 'vitest';
import {
  launch,
  MICROPHONE_FAULT,
  quitWhateverRuns,
  RITUAL_OVER,
  transcribe,
} from '../e2e/support/app.ts';
import { startBus } from '../test/support/bus.ts';
import { startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { parentOf } from '../test/support/processes.ts';
import { expectSaid } from '../test/support/transcripts.ts';

const desktop = useDesktop();

test('when the sound server restarts the user is told, and the next spoken turn works', async () => {
  const claude = await startClaude('I can hear you again.');
  const home = makeHome(
    { ...RITUAL_OVER, [CONFIG]: 'follow_up: false\nwake_word: true' },
    claude.env,
  );
  const app = await launch(desktop, home);
  await expect.poll(() => desktop.tool('pactl', 'list', 'source-outputs')).toContain('electron');

  await desktop.restartSound(() => app.hudShows(MICROPHONE_FAULT));
  await app.hudShows(/sound server restarted.*microphone is back/s);

  const stopRecording = await desktop.record();
  await app.talk('Can you hear me?');
  await app.hudShows('I can hear you again.');
  await desktop.bus.reaches('idle');
  expectSaid(await transcribe(home, await stopRecording()), 'I can hear you again.');
});

test('when the session bus restarts, the daemon says so and is back on it', async () => {
  const [claude, bus] = [await startClaude('Back.'), await startBus()];
  const home = makeHome({}, { ...claude.env, ...bus.env });
  const daemon = home.spawn(['daemon']);
  await bus.reaches('idle');

  await bus.restart();

  await expect.poll(() => daemon.stderr).toContain('The session bus restarted');
  expect((await home.ask('hi')).reply).toBe('Back.');
});

test('the tray app comes back from a restart of the bus and from kill -9, still muted, and stays away once quit', async () => {
  const home = makeHome(RITUAL_OVER, {
    ...(await startClaude('One.', 'Two.')).env,
    ...desktop.env,
  });
  const { bus } = desktop;
  onTestFinished(() => quitWhateverRuns(desktop));
  home.spawn([]);
  await bus.reaches('idle');
  await home.jarvis('mute', 'on');

  const killShell = async (daemon) => process.kill(await parentOf(daemon), 'SIGKILL');
  for (const [reply, fault] of Object.entries({ 'One.': bus.restart, 'Two.': killShell })) {
    const daemon = await bus.owner();
    await fault(daemon);
    await expect.poll(async () => (await bus.owner()) ?? daemon).not.toBe(daemon);
    expect(await bus.property('Muted')).toContain('true');
    await expect
      .poll(() =>
        desktop.tool('xdotool', 'search', '--onlyvisible', '--name', '^Jarvis$').catch(() => ''),
      )
      .not.toBe('');
    expect((await home.ask('hi')).reply).toBe(reply);
  }

  await quitWhateverRuns(desktop);
  // Only a free data folder lets this one start.
  await expect.poll(async () => (await home.jarvis('approvals')).code).toBe(0);
  expect(await bus.state()).toBe('off');
});
