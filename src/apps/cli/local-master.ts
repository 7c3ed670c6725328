import { concatenate } from '../../lib/audio/samples.ts';
import { encodeWav } from '../../lib/audio/wav.ts';
import { Master } from '../../master/master.ts';
import type { Sound } from '../../protocol/audio.ts';
import { HEARING_RATE } from '../../protocol/constants.ts';
import type { Settings } from '../../settings/schema.ts';
import { loadDeclarations, openSettings } from '../../skills/declarations.ts';
import { explain } from '../../lib/errors.ts';
import { redactor } from '../../lib/secrets/keys.ts';
import { openLog } from '../../lib/log.ts';
import { placesOf } from '../../lib/places.ts';
import { Programs } from '../../lib/processes/programs.ts';
import { detectDesktop } from '../../lib/detect-desktop.ts';
import { Applications } from '../../platform/launchers/applications.ts';
import { readName } from '../../services/workspace/identity.ts';
import { wordsToFavour } from '../../settings/dictation.ts';
import { vocabularyOf } from '../../skills/vocabulary.ts';
import { Speech } from '../../voice/output/speech.ts';
import { showNews, tell } from './output.ts';
import { withStoredKeys } from './stored-keys.ts';

/** Opens a master for one command. It needs no lock on the data folder, so it works beside a running Jarvis. */
export async function localMaster(
  brokenSettings: 'fail' | 'use defaults' | 'use defaults silently' = 'fail',
  overrides: Partial<Settings> = {},
): Promise<Master> {
  const places = placesOf(process.env);
  const env = await withStoredKeys();
  const [skills, name] = await Promise.all([loadDeclarations(places), readName(places.workspace)]);
  const settings = openSettings(places, skills);
  await settings.load().catch((error: unknown) => {
    if (brokenSettings === 'fail') throw error;
    if (brokenSettings === 'use defaults')
      tell(`${explain(error)} Going on with the default settings.`);
  });
  // A key may come from the keyring later.
  const log = openLog(places.state, (text) => redactor(env)(text));
  return new Master({
    env,
    places,
    settings: { current: { ...settings.current, ...overrides } },
    log,
    tell: showNews,
    vocabulary: vocabularyOf(() => [name, ...wordsToFavour(settings.current)], skills, {
      workspace: places.workspace,
      caches: places.skillCaches,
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
