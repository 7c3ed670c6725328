import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { call, hold, KEY, startClaude } from '../test/support/claude-server.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { childrenOf } from '../test/support/processes.ts';
import { click, launch, RITUAL_OVER } from './support/app.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { hostTray } from './support/tray.ts';

describe('on a stacking window manager', () => {
  const desktop = useDesktop();

  test('a second start raises the HUD, where a typed turn is answered silently and markup stays text', async () => {
    const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
    const claude = await startClaude(
      { calls: [call('list_files', { path: '~/Desktop' })] },
      `${markup} and **this** ![picture](https://example.com/p.png) [link](javascript:alert(1))`,
    );
    const home = makeHome({ ...RITUAL_OVER, 'Desktop/<i>name.txt': '' }, claude.env);
    const app = await launch(desktop, home);
    const signals = await desktop.bus.monitor();

    expect((await home.jarvis()).code).toBe(0);
    await expect.poll(desktop.focusedWindow).toBe('Jarvis');
    await app.hudShows('Quit');
    await desktop.tool('xdotool', 'type', 'what is <u>here\n');
    await app.hudShows('javascript:alert(1)');
    await desktop.bus.reaches('idle');

    const hud = await app.page('hud');
    expect(await hud.innerText('.heard')).toBe('what is <u>here');
    expect(await hud.innerText('.reply')).toContain(markup);
    expect(await hud.innerText('.card')).toContain('<i>name.txt');
    expect(await hud.locator('main').locator('img, b, i, u, script').count()).toBe(0);
    expect(await hud.getByRole('link').allInnerTexts()).toEqual(['picture']);
    expect(await hud.innerText('.reply strong')).toBe('this');
    expect(signals().join()).not.toContain('speaking');
    expect(await hud.evaluate(() => [typeof require, typeof process])).toEqual([
      'undefined',
      'undefined',
    ]);
    await expect(hud.evaluate(() => fetch('data:,x'))).rejects.toThrow('Failed to fetch');

    await click(desktop, hud, 'Quit');
    await desktop.bus.reaches('off');
  });

  test('one dialog lists a batch, ignores keys that were on their way, and takes Alt+A', async () => {
    const deletes = ['a', 'b', 'c'].map((name) => call('delete_file', { path: `~/${name}.txt` }));
    const edit = call('edit_file', { path: '~/notes.txt', old: 'tea', new: '<b>coffee' });
    const claude = await startClaude({ calls: [...deletes, edit] }, 'Done.');
    const home = makeHome(
      { ...RITUAL_OVER, 'a.txt': '', 'b.txt': '', 'c.txt': '', 'notes.txt': 'tea\n' },
      claude.env,
    );
    const app = await launch(desktop, home);
    // Presses Alt+A in the very task in which the dialog's content first appears.
    await app.electron.context().addInitScript(`
      new MutationObserver((_, observer) => {
        const allow = document.querySelector('.dialog .primary');
        if (!allow) return;
        observer.disconnect();
        dispatchEvent(new KeyboardEvent('keydown', { key: 'a', code: 'KeyA', altKey: true }));
        allow.click();
        window.pressedEarly = true;
      }).observe(document, { childList: true, subtree: true });`);

    const asking = home.ask('tidy up');
    const dialog = await app.dialog();
    expect(await dialog.evaluate(() => globalThis.pressedEarly)).toBe(true);
    expect(await dialog.locator('li').allInnerTexts()).toEqual([
      'Move ~/a.txt to the trash',
      'Move ~/b.txt to the trash',
      'Move ~/c.txt to the trash',
      'Edit ~/notes.txt',
    ]);
    expect(await dialog.innerText('.diff')).toBe('1 │-tea\n1 │+<b>coffee');
    expect(await dialog.innerText(':focus')).toBe('Cancel');
    await expect.poll(desktop.focusedWindow).toBe('Jarvis: confirm');
    await desktop.press('alt+a');

    expect((await asking).tools.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok', 'ok']);
    expect(home.list('.local/share/Trash/files')).toEqual(['a.txt', 'b.txt', 'c.txt']);
  });

  test('the tray app takes over from a headless daemon, and survives kill -9 of its own with a dialog open', async () => {
    const claude = await startClaude(
      'Noted.',
      { calls: [call('delete_file', { path: '~/a.txt' })] },
      'Still here.',
    );
    const home = makeHome({ ...RITUAL_OVER, 'a.txt': 'keep' }, { ...claude.env, ...desktop.env });
    const headless = home.spawn(['daemon']);
    await desktop.bus.reaches('idle');
    await home.ask('my word is pelican');

    const app = await launch(desktop, home);
    expect(await headless.done).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('taken over'),
    });
    await desktop.bus.reaches('idle');
    const asking = home.jarvis('ask', 'delete it');
    await app.dialog();
    const [daemon] = await childrenOf(app.pid, 'daemon.js');
    process.kill(daemon, 'SIGKILL');

    expect(await asking).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('stopped before it finished'),
    });
    await app.hudShows('starting again');
    await app.closes('dialog');
    await desktop.bus.reaches('idle');
    expect((await home.ask('are you there')).reply).toBe('Still here.');
    expect(JSON.stringify(claude.requests.at(-1).messages)).toContain('pelican');
    expect(claude.results()).toMatchObject([
      { is_error: true, content: expect.stringContaining('interrupted') },
    ]);
    expect(home.read('a.txt')).toBe('keep');
  });

  test('of all the processes of the tray app, only the daemon has the key', async () => {
    const home = makeHome(RITUAL_OVER, { ...desktop.env, ...(await startClaude()).env });
    onTestFinished(() => desktop.bus.reaches('off'));
    const { pid } = home.spawn([]).child;
    await desktop.bus.reaches('idle');
    const [daemon] = await childrenOf(pid, 'daemon.js');
    await expect.poll(() => childrenOf(daemon, 'worker.js')).not.toEqual([]);

    const family = [
      pid,
      ...(await childrenOf(pid, 'electron')),
      ...(await childrenOf(daemon, 'worker.js')),
    ];

    expect(
      family.filter((id) => readFileSync(`/proc/${id}/environ`, 'utf8').includes(KEY)),
    ).toEqual([daemon]);
  });

  test('the tray shows the state, and its menu opens the microphone and switches the model', async () => {
    const tray = await hostTray(desktop);
    const claude = await startClaude('Deep here.');
    const home = makeHome(
      { ...RITUAL_OVER, [CONFIG]: 'models:\n  deep: {provider: claude, model: claude-opus-5-6}' },
      claude.env,
    );
    const app = await launch(desktop, home);
    await expect.poll(tray.tooltip).toContain('Jarvis: idle');

    await tray.choose('Listen');
    await app.hudShows('Listening');
    await expect.poll(tray.tooltip).toContain('Jarvis: listening');
    await tray.choose('Stop');
    await expect.poll(tray.tooltip).toContain('Jarvis: idle');

    await home.jarvis();
    await tray.choose('deep');
    expect((await home.ask('hi')).model).toBe('deep');
    await app.hudShows(/Deep here.*\bdeep\b/s);
  });

  test('a key that is bound to "listen --toggle" listens, and stops work as the hotkey does', async () => {
    const claude = await startClaude({ text: ['Well. ', hold()] });
    const home = makeHome(RITUAL_OVER, claude.env);
    const app = await launch(desktop, home);
    await home.jarvis('listen', '--toggle');
    await app.hudShows('Listening');
    await home.jarvis('listen', '--toggle');
    await desktop.bus.reaches('idle');

    const asking = home.ask('Think hard.');
    await expect.poll(() => claude.requests).toHaveLength(1);
    await home.jarvis('listen', '--toggle');
    expect((await asking).outcome).toBe('cancelled');
  });

  test('muting closes the microphone, and Listen then says why it cannot', async () => {
    const app = await launch(desktop, makeHome(RITUAL_OVER, (await startClaude()).env));
    const recorders = () => desktop.tool('pactl', 'list', 'source-outputs');
    await desktop.bus.call('Listen');
    await app.hudShows('Listening');
    expect(await recorders()).toContain('electron');

    await desktop.bus.gdbus(
      'call',
      '--method',
      'org.freedesktop.DBus.Properties.Set',
      'org.jarvis.Assistant1',
      'Muted',
      '<true>',
    );

    await expect.poll(recorders).not.toContain('electron');
    await expect(desktop.bus.call('Listen')).rejects.toThrow('muted');
  });
});
