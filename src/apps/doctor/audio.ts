import type { Readable } from 'node:stream';
import { howToInstall } from '../../lib/system-packages.ts';
import { HEARING_RATE } from '../../protocol/constants.ts';
import type { Check } from './check.ts';
import { failed, ok, warning, type Result } from './results.ts';

const PLUG_IN = "Plug one in, or choose one in your desktop's sound settings.";
/** A Bluetooth headset gives nothing but zeros while it changes to its microphone. */
const LISTEN_SECONDS = 3;
const SAMPLE_BYTES = 2;
const RECORD = ['--format=s16le', '--channels=1', `--rate=${HEARING_RATE}`, '--latency-msec=100'];

export const AUDIO_CHECKS: Record<string, Check> = {
  audio: {
    run: async ({ desktop: { programs } }) => {
      if (!programs.find('pactl'))
        return failed(
          "The program pactl is missing, so Jarvis can't find the microphone and the speaker.",
          howToInstall('pactl'),
        );
      const info = await programs.output('pactl', 'info');
      const [speaker = '', microphone = ''] = ['Sink', 'Source'].map(
        (kind) => new RegExp(`^Default ${kind}: (.*)`, 'm').exec(info)?.[1],
      );
      if (/^(auto_null|@.*|)$/.test(speaker)) return failed('There is no speaker.', PLUG_IN);
      if (/\.monitor$|^(@.*|)$/.test(microphone)) return failed('There is no microphone.', PLUG_IN);
      const muted = (await programs.output('pactl', 'get-source-mute', microphone)).includes('yes');
      return muted
        ? {
            ...failed(
              `The microphone ${microphone} is muted in the desktop's sound settings.`,
              'To unmute it, run: pactl set-source-mute @DEFAULT_SOURCE@ 0',
            ),
            repair: 'unmute',
          }
        : ok(`Sound is recorded from “${microphone}” and played on “${speaker}”.`);
    },
    fix: 'The sound system, PulseAudio or PipeWire, may have stopped. To restart PipeWire, run: systemctl --user restart pipewire pipewire-pulse',
  },
  microphone: {
    after: 'audio',
    run: async ({ desktop: { programs }, isMuted }, signal) => {
      if (isMuted?.())
        return warning('Not tried, since you have muted Jarvis.', 'Unmute it, and check again.');
      if (!programs.find('parec'))
        return warning('Not tried, since the program parec is missing.', howToInstall('parec'));
      const done = new AbortController();
      const recording = programs.stream('parec', RECORD, AbortSignal.any([signal, done.signal]));
      return listen(recording).finally(() => {
        done.abort();
      });
    },
    fix: 'Close any other program that is using the microphone, or choose another one in Settings, under Voice.',
  },
};

/** Even a quiet room gives some noise, so only a dead microphone gives nothing but zeros. The sound is dropped. */
async function listen(recording: Readable): Promise<Result> {
  let bytes = 0;
  for await (const sound of recording as AsyncIterable<Buffer>) {
    if (sound.some((byte) => byte !== 0)) return ok('The microphone picks up sound.');
    bytes += sound.length;
    if (bytes >= LISTEN_SECONDS * HEARING_RATE * SAMPLE_BYTES)
      return warning(
        `The microphone gave only silence for ${LISTEN_SECONDS} seconds.`,
        "Check its own mute switch, and its volume in your desktop's sound settings. Then speak while you check again.",
      );
  }
  throw new Error("Jarvis couldn't listen to the microphone.");
}
