import { FRAME_MS, HEARING_RATE } from '../../../protocol/constants.ts';
import type { AudioReport } from '../../../protocol/shell-channel.ts';
import { devicesOf, idOf } from './devices.ts';

// Gain control would move the system's own microphone slider, and the recogniser hears better through
// noise than through its removal.
const PLAIN = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** Left to itself, Chromium wakes for every 10 ms of sound. */
const UNHURRIED = { ...PLAIN, channelCount: 1, latency: FRAME_MS / 1000 };

export type Frame = [samples: Float32Array, cancelled?: Float32Array];

/** The chosen microphone, or the default one. It gives frames until it is closed, and then releases the device. */
export class Microphone {
  readonly #closed = new AbortController();
  readonly #report: (report: AudioReport) => void;
  readonly #context: AudioContext;
  readonly #framer: Promise<AudioWorkletNode | undefined>;
  readonly #deviceId: Promise<string | undefined>;
  #cancelling: AbortController | undefined;
  #batch = 1;

  constructor(
    chosen: string | undefined,
    report: (report: AudioReport) => void,
    onFrames: (batch: Frame[]) => void,
  ) {
    this.#deviceId = idOf('microphone', chosen);
    this.#report = (message) => {
      if (!this.#closed.signal.aborted) report(message);
    };
    // Its output goes nowhere, so that listening doesn't depend on a speaker. It wakes once a frame.
    const options = {
      sampleRate: HEARING_RATE,
      latencyHint: FRAME_MS / 1000,
      sinkId: { type: 'none' },
    };
    this.#context = new AudioContext(options);
    this.#framer = this.#open(onFrames).catch((error: unknown) => {
      const missing = error instanceof DOMException && error.name === 'NotFoundError';
      this.#report({ type: 'microphone_failed', cause: missing ? 'missing' : 'unavailable' });
      return undefined;
    });
  }

  /** The canceller is a second stream, which runs only in a conversation since it is the costliest part. */
  cancelEcho(wanted: boolean): void {
    if (wanted === (this.#cancelling !== undefined)) return;
    this.#cancelling?.abort();
    this.#cancelling = wanted ? new AbortController() : undefined;
    if (!this.#cancelling) return;
    const signal = AbortSignal.any([this.#closed.signal, this.#cancelling.signal]);
    // Without it, the daemon judges the echo by its level alone.
    this.#framer
      .then((framer) => framer && this.#connect(framer, 1, signal))
      .catch(() => undefined);
  }

  batch(size: number): void {
    if (size === this.#batch) return;
    this.#batch = size;
    void this.#framer.then((framer) => framer?.port.postMessage(size));
  }

  close(): void {
    this.#closed.abort();
    void this.#context.close();
  }

  async #open(onFrames: (batch: Frame[]) => void): Promise<AudioWorkletNode> {
    const { signal } = this.#closed;
    await this.#context.audioWorklet.addModule('frames.js');
    const framer = new AudioWorkletNode(this.#context, 'frames', {
      numberOfInputs: 2,
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: 'explicit',
    });
    framer.port.onmessage = ({ data }: MessageEvent<Frame[]>) => {
      if (!signal.aborted) onFrames(data);
    };
    const stream = await this.#connect(framer, 0, signal);
    const lose = this.#report.bind(null, { type: 'microphone_failed', cause: 'lost' });
    for (const track of stream.getTracks()) track.onended = lose;
    const device = await nameOf(stream);
    this.#report({ type: 'microphone_opened', device });
    // When its source goes, the sound server may move a stream to a monitor instead of ending it.
    const check = async (): Promise<void> => {
      if (
        device !== 'Default' &&
        !(await devicesOf('microphone')).some(({ label }) => label === device)
      )
        lose();
    };
    navigator.mediaDevices.addEventListener('devicechange', () => void check(), { signal });
    return framer;
  }

  async #connect(
    framer: AudioWorkletNode,
    input: 0 | 1,
    signal: AbortSignal,
  ): Promise<MediaStream> {
    const id = await this.#deviceId;
    signal.throwIfAborted();
    const stream = await navigator.mediaDevices.getUserMedia({
      audio: {
        ...(input === 1 ? { ...PLAIN, echoCancellation: true } : UNHURRIED),
        deviceId: id && { exact: id },
      },
    });
    const stop = (): void => {
      for (const track of stream.getTracks()) track.stop();
    };
    if (signal.aborted) stop();
    signal.throwIfAborted();
    const source = this.#context.createMediaStreamSource(stream);
    source.connect(framer, 0, input);
    signal.addEventListener('abort', () => {
      source.disconnect();
      stop();
    });
    return stream;
  }
}

/** The default device's track is only called "Default". The real device is the other one in its group. */
async function nameOf(stream: MediaStream): Promise<string> {
  const [track] = stream.getAudioTracks();
  const all = await devicesOf('microphone');
  const { deviceId, groupId } = track?.getSettings() ?? {};
  const real =
    all.find((one) => one.deviceId === deviceId) ?? all.find((one) => one.groupId === groupId);
  return (real ?? (all.length === 1 ? all[0] : track))?.label ?? 'Default';
}
