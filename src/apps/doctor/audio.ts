import type { Readable } from 'node:stream';
import { howToInstall } from '../../lib/system-packages.ts';
import { HEARING_RATE } from '../../protocol/constants.ts';
import type { Check } from './check.ts';
import { failed, ok, warning, type Result } from './results.ts';

const PLUG_IN = 'Plug one in, or choose one in the sound settings.';
/** A Bluetooth headset gives nothing but zeros while it changes to its microphone. */
const LISTEN_SECONDS = 3;
const SAMPLE_BYTES = 2;
const RECORD = ['--format=s16le', '--channels=1', `--rate=${HEARING_RATE}`, '--latency-msec=100'];

export const AUDIO_CHECKS: Record<string, Check> = {
  audio: {
    run: async ({ desktop: { programs } }) => {
      if (!programs.find('pactl')) return failed('pactl is missing.', howToInstall('pactl'));
      const info = await programs.output('pactl', 'info');
      const [speaker = '', microphone = ''] = ['Sink', 'Source'].map(
        (kind) => new RegExp(`^Default ${kind}: (.*)`, 'm').exec(info)?.[1],
      );
      if (/^(auto_null|@.*|)$/.test(speaker)) return failed('There is no speaker.', PLUG_IN);
      if (/\.monitor$|^(@.*|)$/.test(microphone)) return failed('There is no microphone.', PLUG_IN);
      const muted = (await programs.output('pactl', 'get-source-mute', microphone)).includes('yes');
      return muted
        ? failed(
            `${microphone} is muted.`,
            'To unmute it, run: pactl set-source-mute @DEFAULT_SOURCE@ 0',
          )
        : ok(`The microphone is ${microphone}, and the speaker is ${speaker}.`);
    },
    fix: 'Start PulseAudio or PipeWire. For PipeWire, run: systemctl --user restart pipewire pipewire-pulse',
  },
  microphone: {
    after: 'audio',
    run: async ({ desktop: { programs } }, signal) => {
      if (!programs.find('parec'))
        return warning('Not tried, since parec is missing.', howToInstall('parec'));
      const done = new AbortController();
      const recording = programs.stream('parec', RECORD, AbortSignal.any([signal, done.signal]));
      return listen(recording).finally(() => {
        done.abort();
      });
    },
    fix: 'Close any program that has it to itself, or choose another in the sound settings.',
  },
};

/** Even a quiet room gives some noise, so only a dead microphone gives nothing but zeros. The sound is dropped. */
async function listen(recording: Readable): Promise<Result> {
  let bytes = 0;
  for await (const sound of recording as AsyncIterable<Buffer>) {
    if (sound.some((byte) => byte !== 0)) return ok('It gives sound.');
    bytes += sound.length;
    if (bytes >= LISTEN_SECONDS * HEARING_RATE * SAMPLE_BYTES)
      return warning(
        `It gave only silence for ${LISTEN_SECONDS} seconds.`,
        'Check its own mute switch and its volume in the sound settings, and speak while you run this again.',
      );
  }
  throw new Error("It couldn't be recorded.");
}
