import { setTimeout as sleep } from 'node:timers/promises';
import { listProcesses } from '../system/processes.ts';
import type { Programs } from '../system/programs.ts';

const SINK = '@DEFAULT_SINK@';
const RETRY_MS = { first: 250, last: 4000 };

export interface Volume {
  percent: number;
  muted: boolean;
}

export interface Stream {
  id: string;
  application: string;
  /** For each channel. */
  volume: number[];
  audible: boolean;
  sink: string | undefined;
}

/** PulseAudio, or PipeWire in its place. */
export class SoundServer {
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
    return { percent: Number(/(\d+)%/.exec(level)?.[1]), muted: mute.includes('yes') };
  }

  async setVolume({ percent, muted }: Volume): Promise<void> {
    await Promise.all([
      this.#pactl('set-sink-volume', SINK, `${percent}%`),
      this.#pactl('set-sink-mute', SINK, muted ? '1' : '0'),
    ]);
  }

  /** Rejects when it can no longer tell. */
  async defaultSourceChanged(signal: AbortSignal): Promise<void> {
    const before = await this.#pactl('get-default-source');
    for await (const event of this.#programs.lines('pactl', ['subscribe'], signal)) {
      if (
        /on server|'remove' on source #/.test(event) &&
        (await this.#pactl('get-default-source')) !== before
      )
        return;
    }
    throw new Error('The sound server has gone.');
  }

  /** Tells each time that the server is there after having been away. */
  async follow(signal: AbortSignal, onBack: () => void): Promise<never> {
    const isUp = (): Promise<boolean> =>
      this.#pactl('info').then(
        () => true,
        () => false,
      );
    for (;;) {
      // Its output ends with the server, and at once if there is none.
      const events = this.#programs.lines('pactl', ['subscribe'], signal)[Symbol.asyncIterator]();
      while (!(await events.next()).done);
      for (let ms = RETRY_MS.first; ; ms = Math.min(2 * ms, RETRY_MS.last)) {
        await sleep(ms, undefined, { signal });
        if (await isUp()) break;
      }
      onBack();
    }
  }

  /** Other applications' sound. */
  async streams(): Promise<Stream[]> {
    const own = ownProcesses();
    return (await this.#pactl('list', 'sink-inputs')).split(/^Sink Input #/m).flatMap((text) => {
      const pid = Number(/application\.process\.id = "(\d+)"/.exec(text)?.[1]);
      const application = /application\.name = "(.*)"/.exec(text)?.[1];
      if (application === undefined || own.includes(pid)) return [];
      const volume = Array.from(
        /Volume:.*/.exec(text)?.[0].matchAll(/: +(\d+) \//g) ?? [],
        ([, level]) => Number(level),
      );
      const audible = !/Corked: yes|Mute: yes/.test(text);
      return {
        id: String(parseInt(text)),
        application,
        volume,
        audible,
        sink: /Sink: (\d+)/.exec(text)?.[1],
      };
    });
  }

  /** The streams that can be heard: on the default output, or on any real one. */
  async playing(): Promise<Stream[]> {
    const streams = (await this.streams()).filter(({ audible }) => audible);
    if (streams.length === 0) return [];
    const [sinks, usual] = await Promise.all([
      this.#pactl('list', 'sinks'),
      this.#pactl('get-default-sink'),
    ]);
    const heard = sinks
      .split(/^Sink #/m)
      .filter(
        (text) =>
          text.includes(`Name: ${usual.trim()}\n`) || /Flags:.*(HARDWARE|NETWORK)/.test(text),
      );
    return streams.filter(({ sink }) => heard.some((text) => String(parseInt(text)) === sink));
  }

  async setStreamVolume(id: string, volume: number[]): Promise<void> {
    await this.#pactl('set-sink-input-volume', id, ...volume.map(String));
  }

  /** Whether another application records from a microphone, as in a call. Level meters and monitors don't count. */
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
