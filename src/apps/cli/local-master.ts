import { concatenate } from '../../lib/audio/samples.ts';
import { encodeWav } from '../../lib/audio/wav.ts';
import { LazyBus } from '../../platform/dbus/lazy-bus.ts';
import { Keyring } from '../../platform/secrets/keyring.ts';
import { Master } from '../../master/master.ts';
import type { Sound } from '../../protocol/audio.ts';
import { HEARING_RATE } from '../../protocol/constants.ts';
import { KeyStore } from '../../platform/secrets/key-store.ts';
import type { Settings } from '../../settings/schema.ts';
import { loadDeclarations, openSettings } from '../../skills/declarations.ts';
import { explain } from '../../lib/errors.ts';
import { redactor } from '../../lib/secrets/keys.ts';
import { openLog } from '../../lib/log.ts';
import { placesOf, type Environment } from '../../lib/places.ts';
import { Programs } from '../../lib/processes/programs.ts';
import { detectDesktop } from '../../platform/detect.ts';
import { Applications } from '../../platform/launchers/applications.ts';
import { readName } from '../../services/workspace/identity.ts';
import { vocabularyOf } from '../../skills/vocabulary.ts';
import { Speech } from '../../voice/output/speech.ts';
import { showNews, tell } from './output.ts';

/** Gives the environment with Jarvis's stored keys added. A key that can't be read is reported by whatever needs it. */
export async function withStoredKeys(): Promise<Environment> {
  using session = LazyBus.session(process.env);
  const keys = new KeyStore(process.env, placesOf(process.env).keys, new Keyring(session));
  await keys.load().catch(() => undefined);
  return keys.env;
}

/** Opens a master for one command. It needs no lock on the data folder, so it works beside a running Jarvis. */
export async function localMaster(
  brokenSettings: 'fail' | 'use defaults' = 'fail',
  overrides: Partial<Settings> = {},
): Promise<Master> {
  const places = placesOf(process.env);
  const env = await withStoredKeys();
  const [skills, name] = await Promise.all([loadDeclarations(places), readName(places.workspace)]);
  const settings = openSettings(places, skills);
  await settings.load().catch((error: unknown) => {
    if (brokenSettings === 'fail') throw error;
    tell(`${explain(error)} Going on with the default settings.`);
  });
  const log = openLog(places.state, redactor(env));
  return new Master({
    env,
    places,
    settings: { current: { ...settings.current, ...overrides } },
    log,
    tell: showNews,
    vocabulary: vocabularyOf(() => [name, ...settings.current.vocabulary], skills, {
      workspace: places.workspace,
      applications: () =>
        new Applications(places.applications, detectDesktop(env), new Programs(env)).list(),
    }),
  });
}

/** Collects speech for a WAV file. */
export class Recording {
  readonly #sounds: Sound[] = [];
  readonly #speech: Speech;
  /** This time is on the clock of `performance.now()`. */
  firstSoundAt: number | undefined;

  constructor(master: Master, signal = new AbortController().signal) {
    const play = (sound: Sound): Promise<void> => {
      this.firstSoundAt ??= performance.now();
      this.#sounds.push(sound);
      return Promise.resolve();
    };
    this.#speech = new Speech(
      {
        synthesise: master.speak.bind(master),
        play,
        // A file has no other speech to wait for.
        onWantsToSpeak: () => {
          this.#speech.start();
        },
        onSilent: () => undefined,
      },
      signal,
    );
  }

  say(sentence: string): void {
    this.#speech.say(sentence);
  }

  async wav(): Promise<Buffer> {
    await this.#speech.finished();
    const samples = concatenate(this.#sounds.map((sound) => sound.samples));
    return encodeWav({ samples, rate: this.#sounds[0]?.rate ?? HEARING_RATE });
  }
}
