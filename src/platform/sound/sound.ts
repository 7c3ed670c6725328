import { setTimeout as sleep } from 'node:timers/promises';
import { levelOf } from '../../lib/audio/samples.ts';
import { decodePcm } from '../../lib/audio/wav.ts';
import { Problem } from '../../lib/errors.ts';
import { becomesTrue } from '../../lib/poll.ts';
import { listProcesses } from '../../lib/processes/processes.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { routesOf, type Routes, type Stream } from './routes.ts';
import { levelsOf, volumeOf, type Volume } from './volume.ts';
import type { Metered, Reading, WatchedServer } from './watch.ts';

const SINK = '@DEFAULT_SINK@';
const SETTLE_MS = 3000;
const RETRY_MS = { first: 250, last: 4000 };
const METER_NAME = 'Jarvis level meter';
/** The meter records in stereo, since two channels can cancel each other when they are mixed. */
const METER = [
  '--raw',
  '--format=s16le',
  '--rate=16000',
  '--channels=2',
  '--latency-msec=30',
  `--client-name=${METER_NAME}`,
];
const BYTES_PER_MS = 64;

/** This talks to PulseAudio, or to PipeWire in its place. */
export class SoundServer implements WatchedServer {
  readonly #pactl: (...args: string[]) => Promise<string>;

  readonly #programs: Programs;

  constructor(programs: Programs) {
    this.#programs = programs;
    this.#pactl = (...args) => programs.output('pactl', ...args);
  }

  async volume(): Promise<Volume> {
    const [level, mute] = await Promise.all([
      this.#pactl('get-sink-volume', SINK),
      this.#pactl('get-sink-mute', SINK),
    ]);
    return volumeOf(level, mute);
  }

  /** Rejects if it has no effect. A device with coarse steps may end up near the level, so read it again. */
  async setVolume(to: Volume): Promise<void> {
    const before = await this.volume();
    const levels = levelsOf(to);
    // Muting comes first and unmuting last, so that the wrong level is never heard.
    if (to.muted) await this.#pactl('set-sink-mute', SINK, '1');
    if (levels.join() !== levelsOf(before).join())
      await this.#pactl('set-sink-volume', SINK, ...levels);
    if (!to.muted && before.muted) await this.#pactl('set-sink-mute', SINK, '0');
    const hasChanged = async (): Promise<boolean> => {
      const { percent, muted } = await this.volume();
      return muted === to.muted && (percent === to.percent || percent !== before.percent);
    };
    if (await hasChanged()) return;
    // A virtual sink of PipeWire's shows its new volume only once it is awake.
    using _ = this.#keepAwake();
    if (!(await becomesTrue(hasChanged, SETTLE_MS)))
      throw new Problem(
        "The volume didn't change. Use the controls on the speaker or the headset itself.",
      );
  }

  #keepAwake(): Disposable {
    const done = new AbortController();
    this.#programs.stream('parec', ['--device=@DEFAULT_MONITOR@', ...METER], done.signal).resume();
    return {
      [Symbol.dispose]() {
        done.abort();
      },
    };
  }

  /** Rejects when it can no longer tell. */
  async defaultSourceChanged(signal: AbortSignal): Promise<void> {
    const before = await this.#pactl('get-default-source');
    for await (const event of this.events(signal)) {
      if (
        /on server|'remove' on source #/.test(event) &&
        (await this.#pactl('get-default-source')) !== before
      )
        return;
    }
    throw new Error('I lost the connection to the sound system.');
  }

  /** Tells each time that the server is there after having been away, and each time that a device comes or goes. */
  async follow(signal: AbortSignal, onBack: () => void, onDevices?: () => void): Promise<never> {
    const isUp = (): Promise<boolean> =>
      this.#pactl('info').then(
        () => true,
        () => false,
      );
    for (;;) {
      // Its output ends with the server, and at once if there is none.
      for await (const event of this.events(signal))
        if (/'(new|remove)' on (sink|source) #/.test(event)) onDevices?.();
      for (let ms = RETRY_MS.first; ; ms = Math.min(2 * ms, RETRY_MS.last)) {
        await sleep(ms, undefined, { signal });
        if (await isUp()) break;
      }
      onBack();
    }
  }

  events(signal: AbortSignal): AsyncIterable<string> {
    return this.#programs.lines('pactl', ['subscribe'], signal);
  }

  async routes(): Promise<Routes> {
    const [list, info] = await Promise.all([this.#pactl('list'), this.#pactl('info')]);
    return routesOf(list, info, ownProcesses());
  }

  /** Lists the streams of other applications. */
  async streams(): Promise<Stream[]> {
    return (await this.routes()).streams.filter(({ role }) => role !== 'own');
  }

  /** Lists the streams in which other applications' sound starts on its way to a listener, on any sink. */
  async playing(): Promise<Stream[]> {
    return (await this.streams()).filter(
      ({ role, paused, muted }) => role === 'other' && !paused && !muted,
    );
  }

  /** Yields the level of a sink's monitor or of one stream, many times a second. The sound itself is dropped. */
  async *meter(of: Metered, signal: AbortSignal): AsyncIterable<Reading> {
    const what = 'stream' in of ? `--monitor-stream=${of.stream}` : `--device=${of.monitor}`;
    let rest = Buffer.alloc(0);
    for await (const chunk of this.#programs.stream('parec', [what, ...METER], signal)) {
      const bytes = Buffer.concat([rest, chunk as Buffer]);
      const whole = bytes.length - (bytes.length % BYTES_PER_MS);
      rest = bytes.subarray(whole);
      if (whole === 0) continue;
      const samples = decodePcm(bytes.subarray(0, whole), 2, 1);
      yield { ms: whole / BYTES_PER_MS, level: levelOf(samples) };
    }
  }

  async setStreamVolume(id: string, volume: number[]): Promise<void> {
    await this.#pactl('set-sink-input-volume', id, ...volume.map(String));
  }

  /** Tells whether another application records from a microphone, as in a call. Level meters and monitors don't count. */
  async microphoneIsTaken(): Promise<boolean> {
    const [sources, outputs] = await Promise.all([
      this.#pactl('list', 'short', 'sources'),
      this.#pactl('list', 'source-outputs'),
    ]);
    const monitors = [...sources.matchAll(/^(\d+)\t\S+\.monitor\t/gm)].map(([, id]) => id);
    const own = ownProcesses();
    return outputs.split(/^Source Output /m).some((stream) => {
      const pid = Number(/application\.process\.id = "(\d+)"/.exec(stream)?.[1]);
      const idle =
        /Corked: yes|Resample method: peaks|resample\.peaks|org\.PulseAudio\.pavucontrol|org\.gnome\.VolumeControl/.test(
          stream,
        );
      return (
        pid > 0 &&
        !idle &&
        !stream.includes(METER_NAME) &&
        !own.includes(pid) &&
        !monitors.includes(/Source: (\d+)/.exec(stream)?.[1])
      );
    });
  }
}

/** The shell is this process's parent, and plays and records through a child of its own. */
function ownProcesses(): number[] {
  if (!process.connected) return [];
  return listProcesses()
    .filter(({ pid, parent }) => pid === process.ppid || parent === process.ppid)
    .map(({ pid }) => pid);
}
