import { copyFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shell-quote';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, JARVIS, ROOT, WORKSPACE } from '../test/support/home.ts';
import { run } from '../test/support/processes.ts';
import { utter } from '../test/support/speech.ts';
import { expectSaid } from '../test/support/transcripts.ts';
import { startDebian13 } from './support/debian13.ts';
import { firstRelease } from './support/first-release.ts';

const LONG = 1_800_000;
const MODELS = '.cache/jarvis/models';
const LAUNCHER = '.local/share/applications/org.jarvis.Assistant.desktop';
const AUTOSTART = '.config/autostart/org.jarvis.Assistant.desktop';
const UNIT = '.config/systemd/user/jarvis.service';
// dpkg removes /opt once it is empty.
const SYSTEM_FILES = `mkdir -p /opt && find /opt /usr /etc -ipath '*jarvis*'`;
const digestsIn = (folders) => `find ${folders} -type f -exec md5sum {} + | sort -k2`;

// The tests are the steps of one story, since each installation takes a minute.
const desktop = useDesktop();
const cleanUps = [];
let debian, deb, display, testModels;

beforeAll(async () => {
  debian = startDebian13((fn) => cleanUps.unshift(fn));
  deb = quote([await run(join(ROOT, 'scripts/package'), ['--output', debian.shared, 'deb'])]);
  display = await debian.borrow(desktop);
  testModels = quote([realpathSync(join(ROOT, '.runtime/models'))]);
  await debian.asRoot('apt-get update');
}, LONG);
afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
});

const install = (file) => debian.asRoot(`apt-get install -y --no-install-recommends ${file}`);
const STATE = `gdbus call --session --dest org.jarvis.Assistant --object-path /org/jarvis/Assistant \
  --method org.freedesktop.DBus.Properties.Get org.jarvis.Assistant1 State || echo off`;
const reaches = (user, state) =>
  expect.poll(() => user(STATE), { timeout: 200_000, interval: 500 }).toContain(state);
const ask = async (user, words) => JSON.parse(await user(`jarvis ask --json ${words}`));

async function recordingOf(text) {
  const file = join(debian.shared, 'speech.wav');
  copyFileSync(await utter(text), file);
  return quote([file]);
}

test('apt finds all that is recommended or suggested, and none of it brings PulseAudio', async () => {
  const named = await debian.asRoot(`dpkg-deb --field ${deb} Recommends Suggests`);
  const wanted = [...named.matchAll(/[:,] (\S+?)(?=[, \n]|$)/g)].map(([, name]) => name);
  expect(wanted).toContain('xdg-desktop-portal');
  const plan = await debian.asRoot(`apt-get install --simulate ${deb} ${wanted.join(' ')}`);
  const installed = [...plan.matchAll(/^Inst (\S+)/gm)].map(([, name]) => name);
  expect(installed).toEqual(expect.arrayContaining(['jarvis', ...wanted]));
  expect(installed).not.toContain('pulseaudio');
});

describe('in a clean Debian 13, with only the declared dependencies', () => {
  let user;
  beforeAll(async () => {
    await install(deb);
    user = await debian.addUser('newcomer', display);
    await user(`mkdir -p .cache/jarvis .config/jarvis ${WORKSPACE}
      ln -s ${testModels} ${MODELS}
      echo '# completed' >${WORKSPACE}/BOOTSTRAP.md
      echo 'follow_up: false' >${CONFIG}`);
  }, LONG);

  test('every binary finds its libraries', async () => {
    const needs = await user(
      `find /opt/Jarvis -type f \\( -name '*.so*' -o -name '*.node' -o -name 'chrome*[xr]' -o -name jarvis-app \\) -exec ldd {} +`,
    );
    expect(needs).toContain('libgtk-3.so.0 => /');
    // These are the package's own, or come with a graphics driver, without which they aren't loaded.
    const missing = needs.match(/(?<=\t)(?!lib(ggml|llama|vulkan))\S+(?= => not found)/g);
    expect(missing).toBeNull();
  });

  test('the tray app hears a request from the microphone, and answers aloud', async () => {
    expect(await user('id -u')).toBe('1000');
    await user('gio launch /usr/share/applications/org.jarvis.Assistant.desktop');
    await reaches(user, 'idle');
    const speech = await utter('Add apples to my shopping list.');
    const stopRecording = await desktop.record();
    await user('jarvis listen');
    await expect
      .poll(() => desktop.tool('pactl', 'list', 'source-outputs'))
      .toContain('jarvis-app');
    await desktop.speak(speech);
    await reaches(user, 'idle');

    const heard = await run(JARVIS, ['transcribe', await stopRecording()]);
    expectSaid(heard, 'apples', 'shopping list');
    expect((await ask(user, 'what is on my shopping list')).reply).toMatch(/apples/i);
    await user('jarvis quit');
    await reaches(user, 'off');
  });

  test("purging it removes all of its own files, and none of the user's", async () => {
    const listing = digestsIn(`.config/jarvis .local/share/jarvis ${MODELS}/en_US*`);
    const before = await user(listing);
    expect(before).toContain('assistant.sqlite3');
    expect(await debian.asRoot(SYSTEM_FILES)).toContain('/usr/bin/jarvis');
    await debian.asRoot('apt-get purge -y jarvis');
    expect(await debian.asRoot(SYSTEM_FILES)).toBe('');
    expect(await user(listing)).toBe(before);
  });
});

describe('an upgrade from the first release', () => {
  const KEPT = `${CONFIG} ${WORKSPACE}/{USER,SOUL}.md ${LAUNCHER} ${AUTOSTART} ${UNIT} ${MODELS}`;
  let user, before;

  beforeAll(async () => {
    const first = await firstRelease();
    await install(quote([first.deb]));
    user = await debian.addUser('veteran', display);
    // The switch for starting at login is in a window, so the test calls the code behind it.
    const startAtLogin = `
      const { Integration } = await import(${JSON.stringify(`${first.checkout}/src/desktop/integration.ts`)});
      const places = { config: process.env.HOME + '/.config/jarvis', command: '/opt/Jarvis/resources/app/bin/jarvis' };
      await new Integration(places).startAtLogin(true);`;
    await user(`mkdir -p .cache/jarvis .config/jarvis
      cp -r ${quote([first.models])} ${MODELS}
      printf '%s\\n' '# My own settings' 'speech_to_text: {model: whisper-base.en}' >${CONFIG}
      jarvis ask 'set a pasta timer for 9 hours'
      echo '- My bicycle is called Rosinante.' >>${WORKSPACE}/USER.md
      jarvis integrate
      ${quote([process.execPath, '--input-type=module', '-e', startAtLogin])}`);
    before = await user(digestsIn(KEPT));
    expect(await install(deb)).toContain('1 upgraded');
  }, LONG);

  test('keeps the timers, the activity and the notes', async () => {
    expect((await ask(user, 'how long is left on the timer')).reply).toMatch(
      /pasta.*8 hours|8 hours.*pasta/i,
    );
    expect(await user('jarvis activity')).toMatch(/9 hours/);
    expect(await user('jarvis memory search bicycle')).toContain('Rosinante');
  });

  test('hears and speaks with the downloaded models, given the one file that they lack', async () => {
    await user(`mkdir files
      cp ${testModels}/whisper-base.en/tokenizer.json files/
      jarvis models pull whisper-base.en --from files`);
    const question = await recordingOf('What is seven times six?');
    const { reply } = await ask(user, `--audio ${question} --speak-to reply.wav`);
    expect(reply).toContain('42');
    expectSaid(await user('jarvis transcribe reply.wav'), reply);
  });

  test.each([
    ['launcher', `gio launch ${LAUNCHER}`],
    ['autostart file', `gio launch ${AUTOSTART}`],
    ['systemd unit', `$(sed -n 's/^ExecStart=//p' ${UNIT}) &`],
  ])('starts from the %s that it wrote', async (_, line) => {
    await user(line);
    await reaches(user, 'idle');
    await user('jarvis quit');
    await reaches(user, 'off');
  });

  test('leaves the settings, the notes and the weights as they were', async () => {
    const lines = (text) => text.split('\n').filter((line) => !line.endsWith('installed.json'));
    expect(before).toContain('whisper-small/encoder.onnx.data');
    expect(lines(await user(digestsIn(KEPT)))).toEqual(expect.arrayContaining(lines(before)));
  });

  test('leaves no file of either release once it is removed', async () => {
    await debian.asRoot('apt-get remove -y jarvis');
    expect(await debian.asRoot(SYSTEM_FILES)).toBe('');
  });
});
