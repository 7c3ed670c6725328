import { listProcesses } from '../system/processes.ts';
import type { Programs } from '../system/programs.ts';

const SINK = '@DEFAULT_SINK@';

export interface Volume {
  percent: number;
  muted: boolean;
}

/** PulseAudio, or PipeWire in its place. */
export class SoundServer {
  readonly #pactl: (...args: string[]) => Promise<string>;

  constructor(programs: Programs) {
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

  /** Whether another application records from a microphone, as in a call. Level meters and monitors don't count. */
  async microphoneIsTaken(): Promise<boolean> {
    const [sources, outputs] = await Promise.all([
      this.#pactl('list', 'short', 'sources'),
      this.#pactl('list', 'source-outputs'),
    ]);
    const monitors = [...sources.matchAll(/^(\d+)\t\S+\.monitor\t/gm)].map(([, id]) => id);
    // The shell is this process's parent, and records through a child of its own.
    const own = process.connected
      ? listProcesses()
          .filter(({ parent }) => parent === process.ppid)
          .map(({ pid }) => pid)
      : [];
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
