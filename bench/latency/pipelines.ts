import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { concatenate } from '../../src/lib/audio/samples.ts';
import { localMaster } from '../../src/apps/cli/local-master.ts';
import { RemoteJarvis } from '../../src/apps/daemon/dbus-client.ts';
import type { Sound } from '../../src/protocol/audio.ts';
import { FRAME, HEARING_RATE } from '../../src/protocol/constants.ts';
import { Utterance } from '../../src/voice/input/utterance.ts';
import { VoiceDetector } from '../../src/voice/input/voice-detector.ts';
import { scratchHome, WORKSPACE } from '../scratch.ts';
import type { ScriptedModel } from './model.ts';
import { RAW, until, type Room } from './room.ts';

const ROOT = join(import.meta.dirname, '../..');
const SEQUENTIAL_SILENCE_MS = 800;

export interface Pipeline extends AsyncDisposable {
  /** Resolves when it is ready for an utterance. */
  listen(): Promise<void>;
  /** Whether it is still working on what it heard, so that another request may follow. */
  isBusy?: () => boolean;
  /** Ends the reply early, if it can. */
  stop(): Promise<void>;
}

export interface App extends Pipeline {
  pid: number;
  state(): Promise<string>;
}

/** The real tray app, with its default settings and these. */
export async function jarvis(room: Room, model: ScriptedModel, settings = ''): Promise<App> {
  const { HOME } = scratchHome({
    [`${WORKSPACE}/BOOTSTRAP.md`]: '# completed',
    '.config/jarvis/config.yaml': settings,
  });
  const env = {
    HOME,
    ANTHROPIC_API_KEY: 'scripted',
    ANTHROPIC_BASE_URL: model.url,
    OLLAMA_HOST: '127.0.0.1:0',
  };
  const app = room.start(join(ROOT, 'bin/jarvis'), [], env);
  const remote = await RemoteJarvis.connect(room.env.DBUS_SESSION_BUS_ADDRESS);
  const state = (): Promise<string> =>
    remote.properties().then(
      ({ State }) => State,
      () => 'off',
    );
  await until(async () => (await state()) === 'idle');
  await sleep(6000);
  return {
    pid: app.pid ?? 0,
    state,
    // About as long as a person takes to begin after the cue.
    listen: () => remote.command('Listen').then(() => sleep(700)),
    stop: () => remote.command('Stop'),
    async [Symbol.asyncDispose]() {
      app.kill();
      await until(async () => (await state()) === 'off');
      remote[Symbol.dispose]();
    },
  };
}

/** Jarvis's own engines, one step after another. */
export async function sequential(room: Room, model: ScriptedModel): Promise<Pipeline> {
  const master = await localMaster('use defaults');
  await Promise.all([master.warmSpeech(), master.warmRecogniser()]);
  let playing: { kill(): void } | undefined;

  const hear = async (): Promise<Utterance> => {
    const recorder = room.start('parec', ['-d', 'headset', `--rate=${HEARING_RATE}`, ...RAW]);
    const detector = new VoiceDetector(master);
    const utterance = new Utterance([]);
    let [pending, voiced] = [Buffer.alloc(0), 0];
    for await (const chunk of recorder.stdout as AsyncIterable<Buffer>) {
      for (
        pending = Buffer.concat([pending, chunk]);
        pending.length >= 4 * FRAME;
        pending = pending.subarray(4 * FRAME)
      ) {
        const samples = new Float32Array(Uint8Array.from(pending.subarray(0, 4 * FRAME)).buffer);
        utterance.add({ samples, chance: (await detector.chancesOf([samples]))[0] ?? 0 });
        voiced += Number(utterance.quietMs === 0);
      }
      if (voiced > 8 && utterance.quietMs >= SEQUENTIAL_SILENCE_MS) break;
    }
    recorder.kill();
    return utterance;
  };
  const turn = async (): Promise<void> => {
    const content = await master.recognise((await hear()).spans());
    const response = await fetch(model.url, {
      method: 'POST',
      body: JSON.stringify({ messages: [{ role: 'user', content }] }),
    });
    if (response.body) await textOf(response.body);
    const sounds: Sound[] = [];
    await master.speak(model.reply, (sound) => sounds.push(sound));
    const player = (playing = room.start('pacat', [
      '-d',
      'speaker',
      `--rate=${String(sounds[0]?.rate)}`,
      ...RAW,
    ]));
    player.stdin.end(Buffer.from(concatenate(sounds.map(({ samples }) => samples)).buffer));
  };
  return {
    listen: () => (void turn(), sleep(700)),
    stop: () => Promise.try(() => playing?.kill()),
    [Symbol.asyncDispose]: () => Promise.try(master[Symbol.dispose].bind(master)),
  };
}

export async function pipecat(room: Room, model: ScriptedModel): Promise<Pipeline> {
  const folder = join(ROOT, '.runtime/pipecat');
  if (!existsSync(join(folder, 'ready')))
    execFileSync(join(import.meta.dirname, 'install-pipecat'), [folder], { stdio: 'inherit' });
  const bot = room.start(join(folder, 'bin/python'), [
    join(import.meta.dirname, 'pipecat_bot.py'),
    folder,
    model.url,
  ]);
  let [said, saidAt] = ['', 0];
  for (const stream of [bot.stdout, bot.stderr])
    stream.on('data', (chunk) => ([said, saidAt] = [said + String(chunk), performance.now()]));
  await until(() => said.includes('READY') || bot.exitCode !== null, 120_000);
  if (!said.includes('READY')) throw new Error(`Pipecat didn't start:\n${said.slice(-2000)}`);
  return {
    isBusy: () =>
      said.split('READING').length > said.split('DONE').length || performance.now() - saidAt < 1500,
    listen: () => sleep(300),
    stop: () => Promise.try(() => void bot.stdin.write('stop\n')),
    [Symbol.asyncDispose]: () => Promise.try(() => void bot.kill('SIGKILL')),
  };
}
