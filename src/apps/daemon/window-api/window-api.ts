import { abilitiesHandlers } from './abilities.ts';
import { exportData } from './export/export.ts';
import { filesHandlers } from './files.ts';
import { historyHandlers } from './history.ts';
import { setupHandlers } from './setup.ts';
import {
  windowRequests,
  type WindowCall,
  type WindowHandlers,
  type WindowReply,
} from '../../../protocol/window-api.ts';
import { editsFor } from '../../../services/routines/editing.ts';
import { HOUSEKEEPING } from '../../../store/journal.ts';
import { explain, Problem } from '../../../lib/errors.ts';
import { GREETING } from '../../../services/workspace/greeting.ts';
import type { Jarvis } from '../assemble.ts';
import { checkUnlocked } from '../../../assistant/check-request.ts';

const SHOWN_RUNS = 50;

/** Someone who has already used Jarvis, or brought a workspace, needs none. */
export async function needsWelcome({ facts, workspace, conversations }: Jarvis): Promise<boolean> {
  return (
    facts.get('welcome') === undefined &&
    (await workspace.ritualIsOpen()) &&
    conversations.list(1).length === 0
  );
}

/** Answers the main window. */
export function openWindowApi(
  jarvis: Jarvis,
  erase: () => Promise<void>,
): (call: WindowCall) => Promise<WindowReply> {
  const { assistant, facts, routines, projects, changes, query, workspace, redact } = jarvis;
  const call = (name: string): Promise<string> =>
    new Promise((resolve) => {
      const turn = assistant.ask({ text: name, call: { name, input: {} } }, 'text');
      const stop = assistant.events.subscribe((event) => {
        if (event.type !== 'turn_finished' || event.turn !== turn) return;
        stop();
        resolve(event.reply);
      });
    });
  const release = async (conversation: string): Promise<void> => {
    if (assistant.state !== 'idle' || routines.latest(1)[0]?.outcome === 'running')
      throw new Problem('Jarvis is at work. Try again when it is done.');
    if (facts.get('conversation') === conversation) assistant.newConversation();
    await assistant.drained();
  };
  const handlers: WindowHandlers = {
    ...historyHandlers({ ...jarvis, call, release }),
    ...filesHandlers(jarvis),
    ...abilitiesHandlers({ ...jarvis, ...jarvis.toolbox }),
    ...setupHandlers(jarvis),
    privacy: () => query({ type: 'privacy' }),
    routines: async () => ({ ...(await routines.list()), runs: routines.latest(SHOWN_RUNS) }),
    runRoutine: async ({ name, folder }) =>
      routines.run({ name, folder: await projects.need(folder) }),
    async enableRoutine({ name, folder, on }) {
      const { edits } = await editsFor(await projects.need(folder), { name, enabled: on });
      for (const { path, after } of edits) await changes.write(HOUSEKEEPING, path, after);
    },
    testMicrophone({ on }) {
      assistant.meterMicrophone(on);
    },
    async finishWelcome() {
      facts.set('welcome', new Date().toISOString());
      // Without a voice, the greeting is still shown.
      if (await workspace.ritualIsOpen()) assistant.prompt(GREETING).catch(() => undefined);
    },
    exportData: () => exportData(jarvis),
    eraseData: erase,
  };
  return async ({ id, method, params }) => {
    try {
      // The meter's microphone must close whatever happens.
      if (method !== 'testMicrophone') await checkUnlocked(jarvis.desktop.lock);
      const handle = handlers[method] as (given: unknown) => unknown;
      return { type: 'desk', id, answer: await handle(windowRequests[method].parse(params)) };
    } catch (error) {
      return { type: 'desk', id, error: redact(explain(error)) };
    }
  };
}
