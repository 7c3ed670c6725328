import { execFile, spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { HEARING_RATE } from '../../src/protocol/constants.ts';
import type { Recording } from './recordings.ts';

const SLICE = HEARING_RATE / 100;
export const RAW_FORMAT = ['--raw', '--format=float32le', '--channels=1', '--latency-msec=20'];
/** This makes a one-pole filter at about 300 Hz. Speech gets through it, and a cue doesn't. */
const LOW_PASS = 0.11;
const SPEECH_LEVEL = 0.025;

/** A slice holds ten milliseconds of a device's sound, timed by when they arrived. */
interface Slice {
  at: number;
  peak: number;
  lowPassedPeak: number;
}

export async function until<T>(
  find: () => T | undefined | false | Promise<T | undefined | false>,
  patienceMs = 30_000,
): Promise<T | undefined> {
  for (const end = performance.now() + patienceMs; performance.now() < end;) {
    const found = await find();
    if (found) return found;
    await sleep(100);
  }
  return undefined;
}

/** A room is a private desktop with a virtual microphone and speaker, both of which are recorded. */
export class Room implements Disposable {
  readonly folder = mkdtempSync(join(tmpdir(), 'jarvis-room-'));
  readonly env: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    HOME: this.folder,
    XDG_RUNTIME_DIR: this.folder,
    LANG: 'C.UTF-8',
  };
  readonly #owned = new DisposableStack();
  #mic: Slice[] = [];
  #speaker: Slice[] = [];

  async open(): Promise<this> {
    const line = async (child: ChildProcessWithoutNullStreams): Promise<string> =>
      String((await once(child.stdout, 'data'))[0]).trim();
    this.env.DISPLAY = `:${await line(this.start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-noreset']))}`;
    // The usual session bus would start whatever portals this machine has.
    const config = join(this.folder, 'bus.conf');
    writeFileSync(
      config,
      `<busconfig><listen>unix:path=${this.folder}/bus</listen><policy context="default">
       <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`,
    );
    this.env.DBUS_SESSION_BUS_ADDRESS = await line(
      this.start('dbus-daemon', [`--config-file=${config}`, '--nofork', '--print-address']),
    );
    this.env.DBUS_SYSTEM_BUS_ADDRESS = `unix:path=${this.folder}/none`;
    const modules = [
      'native-protocol-unix',
      'null-sink sink_name=speaker rate=48000 channels=1',
      'null-sink sink_name=mic rate=48000 channels=1',
      'remap-source master=mic.monitor source_name=headset',
    ];
    this.start('pulseaudio', [
      '-n',
      '--exit-idle-time=-1',
      '--realtime=no',
      ...modules.flatMap((module) => ['-L', `module-${module}`]),
    ]);
    await until(() =>
      this.pactl('set-default-source', 'headset').then(
        () => true,
        () => false,
      ),
    );
    await this.pactl('set-default-sink', 'speaker');
    this.#record('mic', (slice) => this.#mic.push(slice));
    this.#record('speaker', (slice) => this.#speaker.push(slice));
    // An idle null sink works in two-second blocks.
    await sleep(2500);
    return this;
  }

  start(command: string, args: string[], env: object = {}): ChildProcessWithoutNullStreams {
    const child = spawn(command, args, { env: { ...this.env, ...env } });
    child.stderr.resume();
    child.stdin.on('error', () => undefined);
    this.#owned.defer(() => child.kill());
    return child;
  }

  async pactl(...args: string[]): Promise<string> {
    return (await promisify(execFile)('pactl', args, { env: this.env })).stdout.trim();
  }

  /** Plays into the microphone. Gives when the speech starts and ends there, as soon as it has begun. */
  async speak({
    samples,
    startMs,
    endMs,
  }: Recording): Promise<{ start: number; end: number; played: Promise<unknown> }> {
    this.#mic = [];
    this.#speaker = [];
    const player = this.start('pacat', ['-d', 'mic', `--rate=${HEARING_RATE}`, ...RAW_FORMAT]);
    player.stdin.end(Buffer.from(samples.buffer, samples.byteOffset, samples.byteLength));
    const played = once(player, 'exit');
    const first = await until(() => this.#mic.find(({ peak }) => peak > 1e-3));
    const zero =
      (first?.at ?? NaN) -
      (1000 * samples.findIndex((sample) => Math.abs(sample) > 1e-3)) / HEARING_RATE;
    return { start: zero + startMs, end: zero + endMs, played };
  }

  /** Plays into the microphone in long blocks. A prompt player would wake every listener as often as itself. */
  playBackground(samples: Float32Array): void {
    const format = [`--rate=${HEARING_RATE}`, ...RAW_FORMAT, '--latency-msec=500'];
    this.start('pacat', ['-d', 'mic', ...format]).stdin.end(Buffer.from(samples.buffer));
  }

  /** Gives the time of the first speech that has come from the speaker since then. */
  speechSince(after: number): number | undefined {
    return this.#speaker.find(({ at, lowPassedPeak }) => at > after && lowPassedPeak > SPEECH_LEVEL)
      ?.at;
  }

  /** Waits for speech from the speaker, and gives its time. */
  firstSpeech(after: number): Promise<number | undefined> {
    return until(() => this.speechSince(after), 20_000);
  }

  /** Gives the start of the first stretch of this length in which the speaker gives nothing at all. */
  silence(after: number, ms: number, patienceMs?: number): Promise<number | undefined> {
    const find = (): number | undefined => {
      let start = after;
      for (const { at, peak } of this.#speaker.filter((slice) => slice.at > after)) {
        if (peak > 1e-5) start = at + 10;
        else if (at - start >= ms) return start;
      }
      return undefined;
    };
    return until(find, patienceMs);
  }

  [Symbol.dispose](): void {
    this.#owned.dispose();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }

  #record(sink: string, keep: (slice: Slice) => void): void {
    const { stdout } = this.start('parec', [
      '-d',
      `${sink}.monitor`,
      `--rate=${HEARING_RATE}`,
      ...RAW_FORMAT,
    ]);
    let [filtered, twice] = [0, 0];
    stdout.on('readable', () => {
      for (let bytes; (bytes = stdout.read(4 * SLICE) as Buffer | null);) {
        const slice = {
          at: performance.now() - 10 - (1000 * stdout.readableLength) / (4 * HEARING_RATE),
          peak: 0,
          lowPassedPeak: 0,
        };
        for (let at = 0; at + 4 <= bytes.length; at += 4) {
          const sample = bytes.readFloatLE(at);
          twice += LOW_PASS * ((filtered += LOW_PASS * (sample - filtered)) - twice);
          slice.peak = Math.max(slice.peak, Math.abs(sample));
          slice.lowPassedPeak = Math.max(slice.lowPassedPeak, Math.abs(twice));
        }
        keep(slice);
      }
    });
  }
}
