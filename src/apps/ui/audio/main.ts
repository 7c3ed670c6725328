import type { ChosenDevices } from '../../../protocol/audio.ts';
import { FRAME_MS } from '../../../protocol/constants.ts';
import type { FromAudio, ToAudio } from '../../../protocol/pages.ts';
import { RpcServer } from '../../../protocol/rpc.ts';
import type { AudioMethods } from '../../../protocol/shell-channel.ts';
import { bridge } from '../common/bridge.ts';
import { devicesOf, idOf } from './devices.ts';
import { Microphone, type Frame } from './microphone.ts';
import { Speaker } from './speaker.ts';

/** While only the wake word is awaited, frames go in batches, since each message wakes three processes. */
const IDLE_BATCH = 8;

const { send, listen } = bridge<ToAudio, FromAudio>();
const speaker = new Speaker();
const server = new RpcServer<AudioMethods>({
  schemas: 'trusted',
  send,
  explain: String,
  handlers: {
    play: (sound, { onProgress }) =>
      new Promise<void>((resolve) => {
        speaker.play(sound, { onSounded: onProgress, onEnded: resolve });
      }),
  },
});
let microphone: Microphone | undefined;
let prompt = true;
let chosen: ChosenDevices = {};
/** The chosen microphone had this id when it was last looked for. */
let microphoneId: string | undefined;

function pace(): void {
  microphone?.cancelEcho(prompt);
  microphone?.batch(prompt || speaker.level > 0 ? 1 : IDLE_BATCH);
}

function onFrames(batch: Frame[]): void {
  const played = speaker.level;
  const now = Date.now();
  const frames = batch.map(([samples, cancelled], index) => ({
    samples,
    at: now - (batch.length - index) * FRAME_MS,
    played,
    cancelled: played > 0 ? cancelled : undefined,
  }));
  send({ type: 'frames', frames });
  pace();
}

function openMicrophone(): void {
  microphone?.close();
  microphone = new Microphone(chosen.microphone, send, onFrames);
  pace();
}

/** Moves to the chosen devices, or to the default for one that is gone, and tells the shell which there are. */
async function followDevices(): Promise<void> {
  const [inputId, outputId, inputs, outputs] = await Promise.all([
    idOf('microphone', chosen.microphone),
    idOf('speaker', chosen.speaker),
    devicesOf('microphone'),
    devicesOf('speaker'),
  ]);
  speaker.moveTo(outputId);
  if (microphone && inputId !== microphoneId) openMicrophone();
  microphoneId = inputId;
  const names = (devices: MediaDeviceInfo[]): string[] => [
    ...new Set(devices.map(({ label }) => label)),
  ];
  send({ type: 'found_devices', microphone: names(inputs), speaker: names(outputs) });
}

listen((command) => {
  switch (command.type) {
    case 'open_microphone':
      openMicrophone();
      break;
    case 'use_devices': {
      // Looking for devices wakes the sound server, which most people, who keep the defaults, don't need.
      const hasChoice = [chosen, command].some((one) => one.microphone ?? one.speaker);
      chosen = command;
      if (hasChoice) void followDevices();
      break;
    }
    case 'find_devices':
      void followDevices();
      break;
    case 'close_microphone':
      microphone?.close();
      microphone = undefined;
      break;
    case 'pace':
      prompt = command.prompt;
      pace();
      break;
    case 'rpc_call':
    case 'rpc_cancel':
      server.receive(command);
      break;
    case 'cue':
      speaker.cue(command.sound);
      break;
    case 'pause':
      speaker.pause(command.paused);
      break;
    case 'reopen_speaker':
      speaker.reopen();
      break;
    case 'hush':
      speaker.hush();
  }
});
navigator.mediaDevices.addEventListener('devicechange', () => {
  speaker.reopen();
  void followDevices();
});
