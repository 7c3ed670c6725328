import type { Captured } from '../../protocol/audio.ts';
import type { AudioCommand, AudioReport } from '../../protocol/shell-channel.ts';
import { bridge } from '../common/bridge.ts';
import { Microphone } from './microphone.ts';
import { Speaker } from './speaker.ts';

/** While only the wake word is awaited, frames go in batches, since each message wakes three processes. */
const IDLE_BATCH = 8;

const { send, listen } = bridge<AudioCommand, AudioReport>();
const speaker = new Speaker();
let microphone: Microphone | undefined;
let prompt = true;
let frames: Captured[] = [];

function onFrame(samples: Float32Array, cancelled?: Float32Array): void {
  const played = speaker.level;
  frames.push({ samples, played, cancelled: played > 0 ? cancelled : undefined });
  if (prompt || played > 0 || frames.length >= IDLE_BATCH)
    send({ type: 'frames', frames: frames.splice(0) });
}

listen((command) => {
  switch (command.type) {
    case 'open_microphone':
      microphone?.close();
      frames = [];
      microphone = new Microphone(send, onFrame);
      microphone.cancelEcho(prompt);
      break;
    case 'close_microphone':
      microphone?.close();
      microphone = undefined;
      break;
    case 'pace':
      prompt = command.prompt;
      microphone?.cancelEcho(prompt);
      break;
    case 'play':
      speaker.play(command.sound, () => {
        send({ type: 'played', id: command.id });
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
