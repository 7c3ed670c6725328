import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { welcomeMethods } from '../../../protocol/window/welcome.ts';
import { DEFAULT_NAME } from '../../../protocol/constants.ts';
import { planNaming } from '../../../services/workspace/identity.ts';
import { thingsToTryOf } from '../../../skills/declarations.ts';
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

/** Serves the welcome with its first talk, and the assistant's name. */
export function welcomeHandlers({
  assistant,
  firstTalk,
  facts,
  workspace,
  skills,
  places,
  changes,
}: Pick<
  Jarvis,
  'assistant' | 'firstTalk' | 'facts' | 'workspace' | 'skills' | 'places' | 'changes'
>): WindowHandlers<keyof typeof welcomeMethods> {
  return {
    async beginFirstTalk() {
      facts.set('welcome', new Date().toISOString());
      const greeting = await firstTalk.begin(['voice', 'text']);
      // Without a voice, the window still shows the greeting.
      if (greeting) assistant.prompt(greeting).catch(() => undefined);
      return greeting;
    },
    firstTalk: async () => ({
      question: firstTalk.question,
      userName: await workspace.userName(),
      thingsToTry: thingsToTryOf(skills),
    }),
    answerFirstTalk({ text }) {
      firstTalk.expectAnswer();
      if (text === undefined) {
        assistant.listen();
        return;
      }
      // Someone who types needs neither the rest of the spoken question nor the microphone.
      if (assistant.state === 'speaking' || assistant.state === 'listening') assistant.stop();
      assistant.ask({ text }, 'text');
    },
    async skipFirstTalk() {
      assistant.stop();
      await firstTalk.end();
    },
    async renameAssistant({ name }) {
      const naming = await planNaming(places.workspace, 'assistant', name.trim() || DEFAULT_NAME);
      await changes.write(HOUSEKEEPING, naming.path, await naming.content());
      await workspace.refreshName();
    },
  };
}
