import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { welcomeMethods } from '../../../protocol/window/welcome.ts';
import { GREETING } from '../../../services/workspace/greeting.ts';
import { DEFAULT_NAME, planNaming } from '../../../services/workspace/identity.ts';
import { HOUSEKEEPING } from '../../../store/journal.ts';
import type { Jarvis } from '../assemble.ts';

/** Someone who has already used Jarvis, or brought a workspace, needs no welcome. */
export async function needsWelcome({
  facts,
  workspace,
  conversations,
}: Pick<Jarvis, 'facts' | 'workspace' | 'conversations'>): Promise<boolean> {
  return (
    facts.get('welcome') === undefined &&
    (await workspace.ritualIsOpen()) &&
    conversations.lastSeq() === 0
  );
}

/** Serves the welcome. */
export function welcomeHandlers({
  assistant,
  facts,
  workspace,
  places,
  changes,
}: Pick<Jarvis, 'assistant' | 'facts' | 'workspace' | 'places' | 'changes'>): WindowHandlers<
  keyof typeof welcomeMethods
> {
  return {
    async finishWelcome() {
      facts.set('welcome', new Date().toISOString());
      // Without a voice, the greeting is still shown.
      if (await workspace.ritualIsOpen()) assistant.prompt(GREETING).catch(() => undefined);
    },
    async renameAssistant({ name }) {
      const naming = await planNaming(places.workspace, 'assistant', name.trim() || DEFAULT_NAME);
      await changes.write(HOUSEKEEPING, naming.path, await naming.content());
      await workspace.refreshName();
    },
  };
}
