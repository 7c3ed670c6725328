// Sends one made-up request to each server for speech or embeddings. Nothing that the microphone heard is sent.
import type { Master } from '../../master/master.ts';
import { HEARING_RATE } from '../../protocol/constants.ts';
import type { Destination } from '../../protocol/residency.ts';
import type { Check, DoctorParts, NamedCheck } from './check.ts';
import { ok } from './results.ts';

/** A model may first have to be read from a slow disk. */
export const LOADING_SECONDS = 120;

interface Port {
  setting: Parameters<Master['destination']>[0];
  name: string;
  sends: string;
  use: (master: Master, signal: AbortSignal) => Promise<unknown>;
}

const PORTS: Port[] = [
  {
    setting: 'speech_to_text',
    name: 'recogniser',
    sends: 'a second of silence to the speech recogniser',
    use: (master, signal) => master.recognise([new Float32Array(HEARING_RATE)], signal),
  },
  {
    setting: 'text_to_speech',
    name: 'voice',
    sends: 'one word to the voice',
    use: (master, signal) => master.speak('Hello.', () => undefined, signal),
  },
  {
    setting: 'embeddings',
    name: 'embeddings',
    sends: 'one word to the embedding model',
    use: (master, signal) => master.embed(['hello'], signal),
  },
];

/** A server on this machine or its network is taken to be free. */
export const isNearby = ({ reach }: Destination): boolean =>
  reach === 'machine' || reach === 'network';

export function serverChecks({ settings, master }: DoctorParts): NamedCheck[] {
  const served = PORTS.filter(({ setting }) => settings.current[setting].provider !== 'embedded');
  return served.map(({ setting, name, sends, use }) => {
    const check: Check = {
      seconds: LOADING_SECONDS,
      admit: (floor) => floor.admit(`the ${name}`, () => master.destination(setting)),
      cost: async () => (isNearby(await master.destination(setting)) ? undefined : sends),
      run: (_, signal) => use(master, signal).then(() => ok('The server answers.')),
      fix: `Check that the server is running. Its address and key are in Settings, under Advanced, as "${setting}".`,
    };
    return [name, check];
  });
}
