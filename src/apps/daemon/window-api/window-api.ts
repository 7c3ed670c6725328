import { checkUnlocked } from '../../../assistant/check-request.ts';
import { explain } from '../../../lib/errors.ts';
import type { RpcReply } from '../../../protocol/rpc-messages.ts';
import { RpcServer } from '../../../protocol/rpc.ts';
import {
  windowMethods,
  type WindowHandlers,
  type WindowMethod,
  type WindowMethods,
} from '../../../protocol/window-api.ts';
import type { Jarvis } from '../assemble.ts';
import { activityHandlers } from './activity.ts';
import { calendarHandlers } from './calendars.ts';
import { conversationHandlers } from './conversations.ts';
import { doctorHandlers } from './doctor.ts';
import { fileHandlers } from './files.ts';
import { hotkeyHandlers } from './hotkeys.ts';
import { modelHandlers } from './models.ts';
import { mailHandlers } from './mail.ts';
import { memoryHandlers } from './memory.ts';
import { privacyHandlers } from './privacy.ts';
import { routineHandlers } from './routines.ts';
import { serverHandlers } from './servers.ts';
import { settingHandlers } from './settings.ts';
import { skillHandlers } from './skills.ts';
import { storageHandlers } from './storage.ts';
import { timerHandlers } from './timers.ts';
import { voiceHandlers } from './voice.ts';
import { welcomeHandlers } from './welcome.ts';

/** Serves the main window. Each page's handlers name the parts of Jarvis that they use. */
export function openWindowApi(
  jarvis: Jarvis,
  send: (reply: RpcReply) => void,
  erase: () => Promise<void>,
): RpcServer<WindowMethods> {
  const handlers: WindowHandlers<WindowMethod> = {
    ...activityHandlers(jarvis),
    ...calendarHandlers(jarvis),
    ...conversationHandlers(jarvis),
    ...doctorHandlers(jarvis),
    ...fileHandlers(jarvis),
    ...hotkeyHandlers(jarvis),
    ...modelHandlers(jarvis),
    ...mailHandlers(jarvis),
    ...memoryHandlers(jarvis),
    ...privacyHandlers(jarvis),
    ...routineHandlers(jarvis),
    ...serverHandlers(jarvis),
    ...settingHandlers(jarvis),
    ...skillHandlers(jarvis),
    ...storageHandlers(jarvis, erase),
    ...timerHandlers(jarvis),
    ...voiceHandlers(jarvis),
    ...welcomeHandlers(jarvis),
  };
  return new RpcServer({
    schemas: windowMethods,
    handlers,
    send,
    explain: (error) => jarvis.redact(explain(error)),
    async guard(method) {
      // The meter's microphone must close, and the hotkeys must come back, whatever happens.
      if (method !== 'testMicrophone' && method !== 'resumeHotkeys')
        await checkUnlocked(jarvis.desktop.lock);
    },
  });
}
