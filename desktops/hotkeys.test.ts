import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { untilListening } from '../e2e/support/dictation.ts';
import { CONFIG, WORKSPACE } from '../test/support/home.ts';
import { sox, utter } from '../test/support/speech.ts';
import { startGnome } from './support/gnome.ts';
import { addJarvis, DESKTOPS, IS_PACKAGED, LAUNCHER } from './support/jarvis.ts';

const HOTKEY = 'ctrl+alt+space';

/** A Wayland window has the focus, so no X11 grab could see a key. */
async function openEditor(desktop) {
  desktop.serve('mousepad');
  await expect.poll(desktop.inFront).toBe('mousepad');
}

async function expectToggling(desktop, keys = HOTKEY) {
  await desktop.press(keys);
  await desktop.bus.reaches('listening');
  await desktop.press(keys);
  await desktop.bus.reaches('idle');
}

test.each(DESKTOPS)(
  'on %s, the hotkey works at the first start and the second with no stray window, and follows the settings',
  async (_, startDesktop) => {
    const desktop = await startDesktop();
    const jarvis = await addJarvis(desktop);
    const { hotkey } = jarvis;
    const settingsWindows = async () =>
      (await desktop.tree.toplevels()).filter(({ application }) =>
        /settings|control-center|shortcuts|portal/i.test(application),
      );
    await openEditor(desktop);

    await jarvis.start();
    await desktop.answerAboutKeys?.();
    for (const start of ['first', 'second']) {
      if (start === 'second') await jarvis.quit().then(jarvis.start);
      await expect.poll(hotkey, { message: `the ${start} start` }).toBe('Ctrl+Alt+Space');
      await expect.poll(desktop.inFront).toBe('mousepad');
      await expectToggling(desktop);
      expect(await settingsWindows()).toEqual([]);
    }
    expect(desktop.home.has(LAUNCHER)).toBe(!IS_PACKAGED);
    const findings = JSON.parse((await jarvis.run('doctor', '--json')).stdout);
    expect(findings.find(({ check }) => check === 'hotkeys')).toMatchObject({
      status: 'ok',
      detail: expect.stringContaining('Ctrl+Alt+Space'),
    });

    desktop.home.write(CONFIG, 'hotkey: Ctrl+Alt+J');
    await desktop.answerAboutKeys?.();
    await expect.poll(hotkey).toBe('Ctrl+Alt+J');
    await expectToggling(desktop, 'ctrl+alt+j');
  },
);

test.each(DESKTOPS)(
  'on %s, a request is spoken after a tap, or with a long pause while the key is held, and a lock leaves only harmless ones',
  async (_, startDesktop) => {
    const desktop = await startDesktop();
    const { bus, speak } = desktop;
    const jarvis = await addJarvis(desktop);
    await openEditor(desktop);
    await jarvis.start();
    await desktop.answerAboutKeys?.();
    await expect.poll(jarvis.hotkey).toBeDefined();
    const signals = await bus.monitor();
    const heard = () => signals().filter((signal) => signal.startsWith('Heard'));
    const finished = () => signals().filter((signal) => signal.startsWith('TurnFinished'));

    jarvis.claude.add('The capital of France is Paris.');
    const recording = await desktop.record();
    await desktop.press(HOTKEY);
    await untilListening(desktop);
    await speak(await utter('What is the capital of France?'));
    await expect.poll(finished).toHaveLength(1);
    expect(heard()[0]).toMatch(/capital of France/i);
    expect((await jarvis.run('transcribe', await recording())).stdout).toMatch(/Paris/);
    await bus.reaches('idle');

    // Without the key, the silence after the first half would end the request.
    jarvis.claude.add('They are both rivers.');
    await desktop.keyDown(HOTKEY);
    await untilListening(desktop);
    await speak(await utter('Tell me about the Amazon.'));
    await speak(await sox('-n -r 16000 -c 1 -b 16', 'synth 3 pinknoise vol 0.001'));
    await speak(await utter('Compare it with the Mississippi.'));
    expect(heard()).toHaveLength(1);
    await desktop.keyUp(HOTKEY);
    await expect.poll(finished).toHaveLength(2);
    expect(heard()[1]).toMatch(/Amazon.*Mississippi/i);

    await desktop.lock();
    await expect
      .poll(async () => (await jarvis.run('ask', 'what is on my shopping list')).stderr)
      .toMatch(/locked/);
    expect((await jarvis.run('ask', 'what time is it')).stdout).toMatch(/\d:\d\d/);
  },
);

test("on GNOME, the question about the keys is in view, and the hotkey copes with a lost release and the portal's restart", async () => {
  const gnome = await startGnome();
  const { bus, speak } = gnome;
  const jarvis = await addJarvis(gnome);
  const isOpen = (title) =>
    gnome.tool('xdotool', 'search', '--onlyvisible', '--name', title).then(Boolean, () => false);
  await openEditor(gnome);
  await jarvis.start();
  await gnome.control(/shortcuts/, ({ name }) => name === 'Add');
  await expect.poll(() => isOpen('^Jarvis$'), { message: 'the HUD' }).toBe(false);
  await gnome.answerAboutKeys();
  await expect.poll(jarvis.hotkey).toBeDefined();

  const signals = await bus.monitor();
  const request = await utter('What time is it?');
  await gnome.keyDown(HOTKEY);
  await untilListening(gnome);
  await speak(request);
  await gnome.keyUp('ctrl+alt');
  await gnome.keyUp('space');
  await expect.poll(() => signals().join()).toContain('TurnFinished');
  await bus.reaches('idle');

  const calls = gnome.serve('dbus-monitor', 'member=GrabAccelerators');
  await expect.poll(() => calls.stdout).toContain('NameLost');
  gnome.serve('/usr/libexec/xdg-desktop-portal', '--replace');
  await expect.poll(() => calls.stdout).toContain('GrabAccelerators');
  await expect.poll(jarvis.hotkey).toBeDefined();
  await expectToggling(gnome);
});

test('on GNOME, the first start shows the question about the keys above the welcome', async () => {
  const gnome = await startGnome();
  const jarvis = await addJarvis(gnome);
  rmSync(gnome.home.path(WORKSPACE), { recursive: true });
  await jarvis.start();
  await expect
    .poll(async () => (await gnome.tree.toplevels()).map(({ application }) => application))
    .toContain('mutter-x11-frames');
  await expect.poll(gnome.inFront).toMatch(/shortcuts/);
});
