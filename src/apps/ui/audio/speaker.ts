import type { Sound, Sounded } from '../../../protocol/audio.ts';

/** After this much quiet the output is closed, so that the sound card can sleep. */
const RELEASE_MS = 10_000;
/** Sound scheduled for this very moment would lose its start. */
const LEAD_SECONDS = 0.015;
/** How long after it is played a sound may still be in the microphone, by way of a slow speaker. */
const ECHO_SECONDS = 0.6;
const LEVEL_SECONDS = 0.032;
/** Most voices have this rate. At it, Chromium's good resampler does the work and not Web Audio's linear one. */
const RATE = 22_050;
/** The context's clock moves in steps, which mustn't open gaps between the times of pieces that join. */
const CLOCK_SLACK_MS = 50;

interface Listeners {
  /** Tells when a stretch is due, and again when it is over. */
  onSounded: (stretch: Sounded) => void;
  onEnded: () => void;
}

interface Piece extends Listeners {
  buffer: AudioBuffer;
  /** This many seconds of it were played before a pause. */
  offset: number;
  playing?: { source: AudioBufferSourceNode; start: number };
}

/** Plays sounds one after another, with no gap. */
export class Speaker {
  #queue: Piece[] = [];
  #context: AudioContext | undefined;
  #levels: { at: number; level: number }[] = [];
  #freeAt = 0;
  /** The time of day at which the context's clock read zero. */
  #zeroAt = 0;
  #deviceId: string | undefined;
  #paused = false;
  #release: number | undefined;

  /** The loudest that speech has just been. 0 means that no echo of it is left. */
  get level(): number {
    const now = this.#context?.currentTime ?? Infinity;
    this.#levels = this.#levels.filter(({ at }) => at > now - ECHO_SECONDS);
    return this.#levels.reduce(
      (most, { at, level }) => (at <= now ? Math.max(most, level) : most),
      0,
    );
  }

  play(sound: Sound, listeners: Listeners): void {
    const piece = { ...listeners, buffer: bufferOf(sound), offset: 0 };
    this.#queue.push(piece);
    if (!this.#paused) this.#schedule(piece);
  }

  cue(sound: Sound): void {
    const context = this.#open();
    const source = new AudioBufferSourceNode(context, { buffer: bufferOf(sound) });
    source.connect(context.destination);
    source.start(context.currentTime + LEAD_SECONDS);
  }

  pause(paused: boolean): void {
    if (paused === this.#paused) return;
    this.#paused = paused;
    if (paused) this.#silence();
    else for (const piece of this.#queue) this.#schedule(piece);
  }

  hush(): void {
    this.#silence();
    for (const { onEnded } of this.#queue.splice(0)) onEnded();
  }

  /** Speech and cues go to this device from now on or, with none, to the default. */
  moveTo(deviceId: string | undefined): void {
    // Chromium points its echo canceller at the last output that was asked for by name, so the default is named too.
    const next = deviceId ?? (this.#deviceId && 'default');
    if (next === this.#deviceId) return;
    this.#deviceId = next;
    this.reopen();
  }

  /** After a change of device or a suspend, the old output may lead nowhere. */
  reopen(): void {
    const paused = this.#paused;
    this.pause(true);
    this.#close();
    this.pause(paused);
  }

  #schedule(piece: Piece): void {
    const context = this.#open();
    const { buffer, offset } = piece;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.onended = () => {
      this.#queue = this.#queue.filter((other) => other !== piece);
      this.#report(piece, buffer.duration);
      piece.onEnded();
      this.#open();
    };
    // On a whole sample, or the pieces would click where they join.
    const start =
      Math.round(Math.max(this.#freeAt, context.currentTime + LEAD_SECONDS) * RATE) / RATE;
    source.start(start, offset);
    piece.playing = { source, start };
    this.#report(piece, buffer.duration);
    this.#freeAt = start + buffer.duration - offset;
    const samples = buffer.getChannelData(0);
    for (let time = offset; time < buffer.duration; time += LEVEL_SECONDS) {
      const part = samples.subarray(
        time * buffer.sampleRate,
        (time + LEVEL_SECONDS) * buffer.sampleRate,
      );
      const level = Math.sqrt(
        part.reduce((sum, sample) => sum + sample * sample, 0) / Math.max(1, part.length),
      );
      this.#levels.push({ at: start + time - offset, level });
    }
  }

  #silence(): void {
    const now = this.#context?.currentTime ?? 0;
    for (const piece of this.#queue) {
      if (!piece.playing) continue;
      const { source, start } = piece.playing;
      source.onended = null;
      source.stop();
      const reached = Math.min(piece.buffer.duration, piece.offset + Math.max(0, now - start));
      this.#report(piece, reached);
      piece.offset = reached;
      piece.playing = undefined;
    }
    this.#levels = this.#levels.filter(({ at }) => at <= now);
    this.#freeAt = 0;
  }

  /** Reports the stretch of a piece from its offset up to this second of it. */
  #report({ playing, offset, onSounded }: Piece, upTo: number): void {
    if (!playing || !this.#context) return;
    const zeroAt = Date.now() - 1000 * this.#context.currentTime;
    if (Math.abs(zeroAt - this.#zeroAt) > CLOCK_SLACK_MS) this.#zeroAt = zeroAt;
    onSounded({
      at: this.#zeroAt + 1000 * playing.start,
      offsetMs: 1000 * offset,
      lengthMs: 1000 * (upTo - offset),
    });
  }

  /** Using the audio context also puts off its release. */
  #open(): AudioContext {
    clearTimeout(this.#release);
    this.#release = setTimeout(() => {
      if (this.#queue.length === 0) this.#close();
    }, RELEASE_MS);
    const options = { sampleRate: RATE, latencyHint: 0.02, sinkId: this.#deviceId };
    return (this.#context ??= new AudioContext(options));
  }

  #close(): void {
    void this.#context?.close();
    this.#context = undefined;
    this.#levels = [];
    this.#freeAt = 0;
  }
}

function bufferOf({ samples, rate }: Sound): AudioBuffer {
  const buffer = new AudioBuffer({ length: Math.max(1, samples.length), sampleRate: rate });
  buffer.getChannelData(0).set(samples);
  return buffer;
}
