import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { RemoteJarvis } from '../../src/apps/daemon/dbus-client.ts';
import { Bus } from '../../src/platform/dbus/bus.ts';
import { ASSISTANT_INTERFACE, BUS_NAME, OBJECT_PATH } from '../../src/protocol/dbus.ts';
import { scratchHome, WORKSPACE } from '../scratch.ts';
import type { ScriptedModel } from './model.ts';
import type { Pipeline } from './pipeline.ts';
import { until, type Room } from './room.ts';

const ASSISTANT = { destination: BUS_NAME, path: OBJECT_PATH, interface: ASSISTANT_INTERFACE };
/** The app loads its speech models in this time after it has started. */
const WARM_UP_MS = 6000;
/** A person takes about this long to begin after the cue. */
const REACTION_MS = 700;

export interface App extends Pipeline, AsyncDisposable {
  pid: number;
  state(): Promise<string>;
}

interface SignalledTurn {
  at: number;
  heard: string;
  reply: string;
}

/** Starts the real tray app of a built checkout. `settings` is the whole of its config.yaml. */
export async function startApp(
  room: Room,
  model: ScriptedModel,
  checkout: string,
  settings: string,
): Promise<App> {
  const { HOME } = scratchHome({
    [`${WORKSPACE}/BOOTSTRAP.md`]: '# completed',
    '.config/jarvis/config.yaml': settings,
  });
  const app = room.start(join(checkout, 'bin/jarvis'), [], {
    HOME,
    ANTHROPIC_API_KEY: 'scripted',
    ANTHROPIC_BASE_URL: model.url,
    OLLAMA_HOST: '127.0.0.1:0',
  });
  const remote = await RemoteJarvis.connect(room.env.DBUS_SESSION_BUS_ADDRESS);
  const bus = await Bus.session(room.env.DBUS_SESSION_BUS_ADDRESS);
  const turns = await watchTurns(bus);
  const state = (): Promise<string> =>
    remote.properties().then(
      ({ State }) => State,
      () => 'off',
    );
  if (!(await until(async () => (await state()) === 'idle')))
    throw new Error(`The app in ${checkout} didn't start. Run its scripts/setup.`);
  await sleep(WARM_UP_MS);
  return {
    pid: app.pid ?? 0,
    state,
    async listen() {
      turns.clear();
      await remote.command('Listen');
      await sleep(REACTION_MS);
    },
    turns: () =>
      [...turns.values()].map(({ at, heard, reply }) => ({
        at,
        heard,
        answeredByModel: reply !== '' && model.reply.startsWith(reply.trim()),
      })),
    stop: () => remote.command('Stop'),
    async [Symbol.asyncDispose]() {
      app.kill();
      await until(async () => (await state()) === 'off');
      remote[Symbol.dispose]();
      bus.close();
    },
  };
}

/** Gives a map by turn id that the app's signals keep up to date. */
async function watchTurns(bus: Bus): Promise<Map<unknown, SignalledTurn>> {
  const turns = new Map<unknown, SignalledTurn>();
  await bus.watch(ASSISTANT, 'TurnStarted', ([id]) => {
    turns.set(id, { at: performance.now(), heard: '', reply: '' });
  });
  for (const [signal, field] of [
    ['Heard', 'heard'],
    ['ReplyDelta', 'reply'],
  ] as const) {
    await bus.watch(ASSISTANT, signal, ([id, text]) => {
      const turn = turns.get(id);
      if (turn) turn[field] += String(text);
    });
  }
  return turns;
}
