import { HEARING_RATE } from '../../protocol/constants.ts';
import type { AudioReport } from '../../protocol/shell-channel.ts';

// Gain control would move the system's own microphone slider, and the recogniser hears better through
// noise than through its removal.
const CONSTRAINTS = { echoCancellation: true, noiseSuppression: false, autoGainControl: false };

/** Reports frames from the default microphone until the signal fires, and then releases the device. */
export async function capture(
  report: (report: AudioReport) => void,
  signal: AbortSignal,
): Promise<void> {
  const send = (message: AudioReport): void => {
    if (!signal.aborted) report(message);
  };
  const atEnd = (release: () => void): void => {
    if (signal.aborted) release();
    else signal.addEventListener('abort', release);
  };
  try {
    // Its output goes nowhere, so that listening doesn't depend on a speaker.
    const options = { sampleRate: HEARING_RATE, sinkId: { type: 'none' } };
    const context = new AudioContext(options);
    atEnd(() => void context.close());
    const loading = context.audioWorklet.addModule('frames.js');
    loading.catch(() => undefined);
    const stream = await navigator.mediaDevices.getUserMedia({ audio: CONSTRAINTS });
    for (const track of stream.getTracks()) {
      atEnd(track.stop.bind(track));
      track.onended = send.bind(null, { type: 'microphone_failed', cause: 'lost' });
    }
    await loading;
    const framer = new AudioWorkletNode(context, 'frames', {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: 'explicit',
    });
    framer.port.onmessage = ({ data: samples }: MessageEvent<Float32Array>) => {
      send({ type: 'frame', samples });
    };
    context.createMediaStreamSource(stream).connect(framer);
    send({ type: 'microphone_opened', device: await nameOf(stream) });
  } catch (error) {
    const missing = error instanceof DOMException && error.name === 'NotFoundError';
    send({ type: 'microphone_failed', cause: missing ? 'missing' : 'unavailable' });
  }
}

/** The track itself is only called "Default". The real device is the other one in its group. */
async function nameOf(stream: MediaStream): Promise<string> {
  const [track] = stream.getAudioTracks();
  const inputs = (await navigator.mediaDevices.enumerateDevices()).filter(
    ({ kind, deviceId }) => kind === 'audioinput' && deviceId !== 'default',
  );
  const real = inputs.find(({ groupId }) => groupId === track?.getSettings().groupId);
  return (real ?? (inputs.length === 1 ? inputs[0] : track))?.label ?? 'Default';
}
