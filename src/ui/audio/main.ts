import type { AudioCommand, AudioReport } from '../../protocol/shell-channel.ts';
import { bridge } from '../common/bridge.ts';
import { capture } from './microphone.ts';
import { Speaker } from './speaker.ts';

const { send, listen } = bridge<AudioCommand, AudioReport>();
const speaker = new Speaker();
let microphone: AbortController | undefined;

listen((command) => {
  switch (command.type) {
    case 'open_microphone':
      microphone?.abort();
      microphone = new AbortController();
      void capture(send, microphone.signal);
      break;
    case 'close_microphone':
      microphone?.abort();
      break;
    case 'play':
      speaker.play(command.sound, () => {
        send({ type: 'played', id: command.id });
      });
      break;
    case 'hush':
      speaker.hush();
  }
});
