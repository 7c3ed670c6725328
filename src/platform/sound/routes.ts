// Reads from `pactl` where each stream's sound comes from and where it goes.

export interface Stream {
  id: string;
  application: string;
  /** Each channel has a volume of its own. */
  volume: number[];
  paused: boolean;
  /** A stream that is turned all the way down counts as muted. */
  muted: boolean;
  /**
   * `relay` only passes on what is played to another sink, as an equaliser does. `microphone` is played into the
   * microphone in use. `other` is all the rest: another program's own sound.
   */
  role: 'own' | 'relay' | 'microphone' | 'other';
}

/** An output is a sink that someone may hear, whether it is real or virtual. */
export interface Output {
  id: string;
  monitor: string;
  /** It is suspended and isn't the default, so nothing is about to play on it. */
  asleep: boolean;
  /** Sound from another sink is passed on to it, perhaps with a delay. */
  relayedTo: boolean;
}

export interface Routes {
  streams: Stream[];
  outputs: Output[];
}

/** Reads one numbered block of `pactl list`. */
class Entry {
  readonly id: string;
  readonly #text: string;

  constructor(id: string, text: string) {
    this.id = id;
    this.#text = text;
  }

  field(name: string): string {
    return this.#after(`\n\t${name}: `) ?? '';
  }

  property(name: string): string | undefined {
    return this.#after(`\n\t\t${name} = "`)?.slice(0, -1);
  }

  get pid(): number {
    return Number(this.property('application.process.id'));
  }

  get isReal(): boolean {
    return /HARDWARE|NETWORK/.test(this.field('Flags'));
  }

  /** Tells whether both are ends of one of the sound server's filters or loopbacks. */
  isPairedWith(other: Entry): boolean {
    const group = this.property('node.link-group');
    if (group !== undefined && group === other.property('node.link-group')) return true;
    // PulseAudio gives all programs' streams the same module, that of its socket.
    return this.#module !== undefined && this.#module === other.#module;
  }

  get #module(): string | undefined {
    const module = this.field('Owner Module');
    return /^\d/.test(module) && !/^\d/.test(this.field('Client')) ? module : undefined;
  }

  #after(label: string): string | undefined {
    const at = this.#text.indexOf(label);
    return at < 0 ? undefined : this.#text.slice(at + label.length).split('\n', 1)[0];
  }
}

class Graph {
  readonly sinks: Entry[];
  readonly streams: Entry[];
  readonly #sources: Entry[];
  readonly #recorders: Entry[];

  constructor(list: string) {
    const blocks = list.split(/^(?=\S.* #\d+$)/m);
    const all = (kind: string): Entry[] =>
      blocks.flatMap((text) => {
        const id = new RegExp(`^${kind} #(\\d+)`).exec(text)?.[1];
        return id === undefined ? [] : new Entry(id, text);
      });
    this.sinks = all('Sink');
    this.streams = all('Sink Input');
    this.#sources = all('Source');
    this.#recorders = all('Source Output');
  }

  /** Finds the sinks whose sound this stream passes on. */
  upstreamOf(stream: Entry): Entry[] {
    return this.sinks.filter((sink) => {
      if (stream.isPairedWith(sink)) return true;
      // An effects program records a virtual sink and plays the result to another.
      const mayFeedEffects = !sink.isReal && sink.id !== stream.field('Sink');
      return this.#recorders.some(
        (recorder) =>
          this.#sourceOf(recorder)?.field('Name') === sink.field('Monitor Source') &&
          (recorder.isPairedWith(stream) || (mayFeedEffects && recorder.pid === stream.pid)),
      );
    });
  }

  /** Finds the sinks that a source listens to, directly or through filters. */
  sinksBehind(name: string): Entry[] {
    const chain = new Set(this.#sources.filter((source) => source.field('Name') === name));
    for (const source of chain) {
      for (const recorder of this.#recorders) {
        const next = recorder.isPairedWith(source) && this.#sourceOf(recorder);
        if (next) chain.add(next);
      }
    }
    const names = [...chain].map((source) => source.field('Name'));
    return this.sinks.filter((sink) => names.includes(sink.field('Monitor Source')));
  }

  #sourceOf(recorder: Entry): Entry | undefined {
    return this.#sources.find(({ id }) => id === recorder.field('Source'));
  }
}

/** `list` and `info` are what those `pactl` commands print, and `own` holds the ids of Jarvis's processes. */
export function routesOf(list: string, info: string, own: readonly number[]): Routes {
  const graph = new Graph(list);
  const defaultOf = (kind: string): string =>
    new RegExp(`^Default ${kind}: (.*)`, 'm').exec(info)?.[1] ?? '';
  const isDefault = (sink: Entry): boolean => sink.field('Name') === defaultOf('Sink');
  const relays = graph.streams.filter((stream) => graph.upstreamOf(stream).length > 0);
  const passedOn = relays.flatMap((relay) => graph.upstreamOf(relay));
  const microphones = graph
    .sinksBehind(defaultOf('Source'))
    .filter((sink) => !sink.isReal && !isDefault(sink) && !passedOn.includes(sink));

  const roleOf = (stream: Entry): Stream['role'] => {
    if (own.includes(stream.pid)) return 'own';
    if (microphones.some(({ id }) => id === stream.field('Sink'))) return 'microphone';
    return relays.includes(stream) ? 'relay' : 'other';
  };
  return {
    streams: graph.streams.map((stream) => {
      const levels = stream.field('Volume').matchAll(/: +(\d+) \//g);
      const volume = Array.from(levels, ([, level]) => Number(level));
      return {
        id: stream.id,
        application: stream.property('application.name') ?? stream.property('media.name') ?? '',
        volume,
        paused: stream.field('Corked') === 'yes',
        muted: stream.field('Mute') === 'yes' || Math.max(...volume) === 0,
        role: roleOf(stream),
      };
    }),
    outputs: graph.sinks
      .filter((sink) => !microphones.includes(sink))
      .map((sink) => ({
        id: sink.id,
        monitor: sink.field('Monitor Source'),
        asleep: sink.field('State') === 'SUSPENDED' && !isDefault(sink),
        relayedTo: relays.some((relay) => relay.field('Sink') === sink.id),
      })),
  };
}
