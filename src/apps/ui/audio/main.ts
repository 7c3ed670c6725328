import { FRAME_MS } from '../../../protocol/constants.ts';
import type { AudioCommand, AudioReport } from '../../../protocol/shell-channel.ts';
import { bridge } from '../common/bridge.ts';
import { Microphone, type Frame } from './microphone.ts';
import { Speaker } from './speaker.ts';

/** While only the wake word is awaited, frames go in batches, since each message wakes three processes. */
const IDLE_BATCH = 8;

const { send, listen } = bridge<AudioCommand, AudioReport>();
const speaker = new Speaker();
let microphone: Microphone | undefined;
let prompt = true;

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

listen((command) => {
  switch (command.type) {
    case 'open_microphone':
      microphone?.close();
      microphone = new Microphone(send, onFrames);
      pace();
      break;
    case 'close_microphone':
      microphone?.close();
      microphone = undefined;
      break;
    case 'pace':
      prompt = command.prompt;
      pace();
      break;
    case 'play':
      speaker.play(command.sound, {
        onSounded: (stretch) => {
          send({ type: 'sounded', id: command.id, stretch });
        },
        onEnded: () => {
          send({ type: 'played', id: command.id });
        },
      });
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
navigator.mediaDevices.addEventListener('devicechange', speaker.reopen.bind(speaker));
