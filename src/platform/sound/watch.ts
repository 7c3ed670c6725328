import { setTimeout as sleep } from 'node:timers/promises';
import type { Period } from '../../lib/audio/periods.ts';
import { audibleIn, Levels } from './levels.ts';
import type { Output, Routes, Stream } from './routes.ts';

/** This is 70 dB below full scale, which is above dither, and below a faint word that has been ducked. */
const AUDIBLE = 0.0003;
/** A report waits this long for the meters to catch up. */
const CATCH_UP_MS = 1500;
/** The first meters take about this long to start, so nothing is claimed about that time. */
const START_MS = 200;
const POLL_MS = 25;
const RETRY_MS = 250;

export type Metered = { monitor: string } | { stream: string };

export interface Reading {
  ms: number;
  level: number;
}

export interface WatchedServer {
  routes(): Promise<Routes>;
  /** Yields the lines of `pactl subscribe`. */
  events(signal: AbortSignal): AsyncIterable<string>;
  meter(of: Metered, signal: AbortSignal): AsyncIterable<Reading>;
}

export interface OtherSound {
  /** Nothing is known about the time before this. */
  measuredFrom: number;
  audible: Period[];
}

interface Tap {
  levels: Levels;
  /** This is set while a meter runs, and stops it. */
  meter?: AbortController;
  closed?: boolean;
  /** On PipeWire, a stream's meter shows its level before its volume is applied. */
  muted?: boolean;
}

/**
 * Measures other programs' sound until the signal fires. A stream's own meter tells it from Jarvis's voice, and the
 * meter on its sink covers the moments before that one starts.
 */
export class SoundWatch {
  readonly #server: WatchedServer;
  readonly #signal: AbortSignal;
  readonly #streams = new Map<string, Tap>();
  readonly #sinks = new Map<string, Tap & { relayedTo: boolean }>();
  readonly #startsAt = performance.now() + START_MS;
  #outputs: Output[] | undefined;
  #measuredFrom: number | undefined;
  #failed = false;
  #surveying = Promise.resolve();
  /** This is the time of the first change that no survey has begun to look at. */
  #changedAt: number | undefined;

  constructor(server: WatchedServer, signal: AbortSignal) {
    this.#server = server;
    this.#signal = signal;
    void this.#follow()
      .catch(() => undefined)
      .finally(() => (this.#failed = true));
    void this.#surveyUntilFollowing();
  }

  /** Reports what was audible up to that moment, apart from Jarvis's own sound. It gives nothing if that can't be measured. */
  async report(until: number, own: Period[]): Promise<OtherSound | undefined> {
    const deadline = performance.now() + CATCH_UP_MS;
    await this.#surveying;
    while (!this.#reaches(until)) {
      if (this.#failed || performance.now() > deadline) return undefined;
      await sleep(POLL_MS);
    }
    if (this.#failed || this.#measuredFrom === undefined) return undefined;
    const streams = [...this.#streams.values()].map(({ levels }) => levels);
    const audible = audibleIn({ streams, sinks: [...this.#sinks.values()], own });
    return { measuredFrom: this.#measuredFrom, audible };
  }

  #reaches(until: number): boolean {
    const measured = ({ id, asleep }: Output): boolean =>
      asleep || (this.#sinks.get(id)?.levels.measuredAt ?? -Infinity) >= until;
    return this.#outputs?.every(measured) ?? false;
  }

  async #follow(): Promise<void> {
    for await (const line of this.#server.events(this.#signal)) {
      const now = performance.now();
      const [, change, kind, id = ''] = /'(\w+)' on ([\w-]+)(?: #(\d+))?/.exec(line) ?? [];
      if (kind === 'sink-input' && change === 'new') this.#tapOf(id).levels.lose(now);
      if (kind === 'sink-input' && change === 'remove') this.#close(id, now);
      const matters = kind === 'sink-input' || kind === 'sink' || kind === 'server';
      if (matters || this.#measuredFrom === undefined) this.#survey();
      this.#measuredFrom ??= Math.max(now, this.#startsAt);
    }
  }

  /** Only an event shows that the subscription is in place, and each survey causes one. */
  async #surveyUntilFollowing(): Promise<void> {
    while (this.#measuredFrom === undefined && !this.#failed && !this.#signal.aborted) {
      this.#survey();
      await this.#surveying;
      await sleep(POLL_MS);
    }
  }

  #survey(): void {
    if (this.#changedAt !== undefined) return;
    const since = (this.#changedAt = Math.max(performance.now(), this.#startsAt));
    this.#surveying = this.#surveying
      .then(async () => {
        this.#changedAt = undefined;
        if (this.#signal.aborted) return;
        const { streams, outputs } = await this.#server.routes();
        this.#outputs = outputs;
        for (const stream of streams) this.#watchStream(stream, since);
        for (const output of outputs) this.#watchSink(output, since);
        for (const [id, { levels, meter }] of this.#sinks) {
          if (outputs.some((output) => output.id === id)) continue;
          meter?.abort();
          levels.stop(performance.now());
        }
      })
      .catch(() => void (this.#failed = true));
  }

  #watchStream({ id, role, paused, muted }: Stream, since: number): void {
    const tap = this.#tapOf(id);
    if (role !== 'other') {
      tap.meter?.abort();
      this.#streams.delete(id);
      return;
    }
    if (tap.closed) return;
    tap.muted = muted;
    if (paused || muted) tap.levels.stop(since);
    else if (!tap.meter || tap.levels.measuredAt === -Infinity) tap.levels.lose(since);
    if (!tap.meter) void this.#measure(tap, { stream: id });
  }

  #watchSink({ id, monitor, asleep, relayedTo }: Output, since: number): void {
    // A meter would wake it, and with it a television or a wireless speaker.
    if (asleep) return;
    const tap = this.#sinks.get(id) ?? { levels: new Levels(), relayedTo };
    this.#sinks.set(id, tap);
    tap.relayedTo ||= relayedTo;
    if (tap.meter) return;
    tap.levels.lose(since);
    void this.#measure(tap, { monitor });
  }

  #tapOf(id: string): Tap {
    const tap = this.#streams.get(id) ?? { levels: new Levels() };
    this.#streams.set(id, tap);
    return tap;
  }

  #close(id: string, at: number): void {
    const tap = this.#streams.get(id);
    if (!tap) return;
    tap.closed = true;
    // On PipeWire, a meter outlives its stream.
    tap.meter?.abort();
    tap.levels.stop(at);
  }

  async #measure(tap: Tap, of: Metered): Promise<void> {
    const meter = (tap.meter = new AbortController());
    const signal = AbortSignal.any([this.#signal, meter.signal]);
    try {
      for await (const { ms, level } of this.#server.meter(of, signal)) {
        const now = performance.now();
        tap.levels.add({ from: now - ms, to: now }, level > AUDIBLE && !tap.muted);
      }
    } catch {
      this.#failed ||= !signal.aborted;
    }
    tap.meter = undefined;
    if (signal.aborted) return;
    // PulseAudio ends the meter of a stream that moves to another sink.
    tap.levels.lose(performance.now());
    if (tap.levels.measuredAt > -Infinity) setTimeout(this.#survey.bind(this), RETRY_MS).unref();
  }
}
