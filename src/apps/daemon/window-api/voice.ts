import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { voiceMethods } from '../../../protocol/window/voice.ts';
import type { Jarvis } from '../assemble.ts';

export function voiceHandlers({
  assistant,
}: Pick<Jarvis, 'assistant'>): WindowHandlers<keyof typeof voiceMethods> {
  return {
    testMicrophone({ on }) {
      assistant.meterMicrophone(on);
    },
  };
}
