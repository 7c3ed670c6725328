import type { UserCommand } from '../../protocol/shell-channel.ts';
import { openableLink } from '../../protocol/links.ts';
import { Problem } from '../../lib/errors.ts';
import { callByRole } from '../../skills/declarations.ts';
import type { Jarvis } from './assemble.ts';

const SETTING_COMMANDS: UserCommand['type'][] = ['use_model', 'wake_word', 'local_only'];

/** Does what the user asked for from the HUD, the tray or a hotkey. */
export async function runUserCommand(
  jarvis: Jarvis,
  command: UserCommand,
  onModelChosen: () => void,
): Promise<void> {
  const { assistant, choice, master, settings } = jarvis;
  // The panel draws the tray's menu, so Jarvis could click it without recognising it as its own.
  if (jarvis.computer.granted && SETTING_COMMANDS.includes(command.type))
    throw new Problem("Settings can't be changed from the tray while I use the screen.");
  if (command.type === 'use_model') {
    choice.choose(command.name);
    onModelChosen();
    await master.fetchLanguageModel(command.name);
  } else if (command.type === 'ask') {
    const { text, button, about } = command;
    if (button)
      assistant.ask(
        { text, about, call: callByRole(jarvis.roles, button.role, button.input) },
        'text',
      );
    else
      await assistant.attachments.sendWhenRead((attached) =>
        assistant.ask({ text, about, attached }, 'text'),
      );
  } else if (command.type === 'attach') await assistant.attachments.add(command);
  else if (command.type === 'detach') assistant.attachments.remove(command.id);
  else if (command.type === 'mute') assistant.muted = command.muted;
  else if (command.type === 'new_conversation') assistant.newConversation();
  else if (command.type === 'listen') assistant.listen();
  else if (command.type === 'dictate') assistant.dictate();
  else if (command.type === 'reuse_dictation') await jarvis.query(command);
  else if (command.type === 'wake_word') await settings.set(['wake_word'], command.on);
  else if (command.type === 'local_only') await setLocalOnly(jarvis, command.on);
  else if (command.type === 'cancel_turn') assistant.cancel(command.turn);
  else if (command.type === 'send_to_background') assistant.sendToBackground(command.turn);
  else if (command.type === 'cancel_job')
    await jarvis.query({ type: 'cancel_job', id: command.id });
  else if (command.type === 'dismiss_ring') jarvis.timers.dismiss(command.id);
  else if (command.type === 'open_link') await openLink(jarvis, command.url);
  else if (command.type === 'copy_text') await jarvis.desktop.clipboard.write(command.text);
  else if (command.type === 'hotkey') jarvis.hotkeys.pressGrabbed(command.name);
  else assistant.stop();
}

/** Any other kind of address could start a program. */
async function openLink({ desktop }: Jarvis, url: string): Promise<void> {
  const href = openableLink(url);
  if (!href) throw new Problem('Only web and mail addresses can be opened.');
  await desktop.applications.open(href);
}

/** Switching it off restores the privacy setting from before it was switched on. */
function setLocalOnly({ settings, facts }: Jarvis, on: boolean): Promise<void> {
  if (on) facts.set('floor', settings.current.residency_floor);
  return settings.set(
    ['residency_floor'],
    on ? 'machine' : facts.get('floor') === 'network' ? 'network' : undefined,
  );
}
