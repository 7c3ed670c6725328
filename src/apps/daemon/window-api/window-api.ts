import { abilitiesHandlers } from './abilities.ts';
import { exportData } from './export/export.ts';
import { filesHandlers } from './files.ts';
import { historyHandlers } from './history.ts';
import { setupHandlers } from './setup.ts';
import { routinesHandlers } from './routines.ts';
import type { RpcReply } from '../../../protocol/rpc-messages.ts';
import { RpcServer } from '../../../protocol/rpc.ts';
import {
  windowMethods,
  type WindowHandlers,
  type WindowMethod,
  type WindowMethods,
} from '../../../protocol/window-api.ts';
import { explain, Problem } from '../../../lib/errors.ts';
import { GREETING } from '../../../services/workspace/greeting.ts';
import type { ToolRole } from '../../../protocol/roles.ts';
import { callByRole } from '../../../skills/declarations.ts';
import type { Jarvis } from '../assemble.ts';
import { checkUnlocked } from '../../../assistant/check-request.ts';

/** Someone who has already used Jarvis, or brought a workspace, needs no welcome. */
export async function needsWelcome({
  facts,
  workspace,
  conversations,
}: Pick<Jarvis, 'facts' | 'workspace' | 'conversations'>): Promise<boolean> {
  return (
    facts.get('welcome') === undefined &&
    (await workspace.ritualIsOpen()) &&
    conversations.list(1).length === 0
  );
}

/** Gives each page's handlers what they use, and serves them to the main window. */
export function openWindowApi(
  jarvis: Jarvis,
  send: (reply: RpcReply) => void,
  erase: () => Promise<void>,
): RpcServer<WindowMethods> {
  const { assistant, facts, routines, projects, changes, query, workspace, redact } = jarvis;
  const { conversations, search, memory, activity, usage, approvals, timers } = jarvis;
  const { places, settings, keys, desktop, master, choice, toolbox, database, territory } = jarvis;
  const call = (text: string, role: ToolRole): Promise<string> =>
    new Promise((resolve) => {
      const turn = assistant.ask({ text, call: callByRole(jarvis.roles, role) }, 'text');
      const stop = assistant.events.subscribe((event) => {
        if (event.type !== 'turn_finished' || event.turn !== turn) return;
        stop();
        resolve(event.reply);
      });
    });
  const release = async (conversation: string): Promise<void> => {
    if (
      assistant.state !== 'idle' ||
      assistant.hasJobs ||
      routines.latest(1)[0]?.outcome === 'running'
    )
      throw new Problem('Jarvis is at work. Try again when it is done.');
    if (facts.get('conversation') === conversation) assistant.newConversation();
    await assistant.drained();
  };
  const handlers: WindowHandlers<WindowMethod> = {
    ...historyHandlers({
      conversations,
      search,
      memory,
      activity,
      usage,
      undoSummary: jarvis.undoSummary,
      call,
      release,
    }),
    ...filesHandlers({ places, settings, changes }),
    ...abilitiesHandlers({
      places,
      registered: toolbox.registered,
      extensions: toolbox.extensions,
      approvals,
      timers,
      openInBrowser: (address) => desktop.applications.open(address),
    }),
    ...setupHandlers({
      skills: jarvis.skills,
      settings,
      keys,
      desktop,
      places,
      master,
      choice,
      mcp: toolbox.extensions.mcp,
      hotkeys: jarvis.hotkeys,
    }),
    ...routinesHandlers({ routines, projects, changes }),
    privacy: () => query({ type: 'privacy' }),
    testMicrophone({ on }) {
      assistant.meterMicrophone(on);
    },
    async finishWelcome() {
      facts.set('welcome', new Date().toISOString());
      // Without a voice, the greeting is still shown.
      if (await workspace.ritualIsOpen()) assistant.prompt(GREETING).catch(() => undefined);
    },
    exportData: () => exportData({ places, skills: jarvis.skills, database, territory, redact }),
    eraseData: erase,
  };
  return new RpcServer({
    schemas: windowMethods,
    handlers,
    send,
    explain: (error) => redact(explain(error)),
    async guard(method) {
      // The meter's microphone must close whatever happens.
      if (method !== 'testMicrophone') await checkUnlocked(desktop.lock);
    },
  });
}
