// The entry point of the daemon that the shell starts.
import { setTimeout as sleep } from 'node:timers/promises';
import { eraseData } from '../desk/user-data.ts';
import { Bus } from '../desktop/bus.ts';
import { ToDaemon, type ToShell, type UserCommand } from '../protocol/shell-channel.ts';
import { explain, Problem } from '../system/errors.ts';
import { GREETING } from '../workspace/greeting.ts';
import { assemble, type Host, type Jarvis } from './assemble.ts';
import { DataFolderBusy } from './data-lock.ts';
import { RemoteJarvis } from './dbus-client.ts';
import { serve } from './dbus-service.ts';
import { needsWelcome, openDesk } from './desk.ts';
import { ShellLink } from './shell-link.ts';

/** Longer than a headless daemon takes to finish its turn and leave. */
const TAKEOVER_MS = 15_000;

const SETTING_COMMANDS: UserCommand['type'][] = ['use_model', 'wake_word', 'local_only'];

let erased = false;

function send(message: ToShell): void {
  if (process.connected) process.send?.(message);
}

function complain(error: unknown): void {
  send({ type: 'event', event: { type: 'notice', level: 'problem', text: explain(error) } });
}

async function takeOver(host: Host): Promise<Jarvis> {
  const deadline = Date.now() + TAKEOVER_MS;
  for (;;) {
    try {
      return await assemble(host);
    } catch (error) {
      if (!(error instanceof DataFolderBusy) || Date.now() > deadline) throw error;
      if (error.role === 'daemon') await askToLeave().catch(() => undefined);
      await sleep(100);
    }
  }
}

async function askToLeave(): Promise<void> {
  using remote = await RemoteJarvis.connect();
  await remote.handOver();
}

function offerModels({ choice, settings }: Jarvis): void {
  choice.names().then((names) => {
    send({
      type: 'models',
      names,
      current: choice.current,
      localOnly: settings.current.residency_floor === 'machine',
    });
  }, complain);
}

/** Switching it off goes back to the floor that there was. */
function setLocalOnly({ settings, facts }: Jarvis, on: boolean): Promise<void> {
  if (on) facts.set('floor', settings.current.residency_floor);
  return settings.set(
    ['residency_floor'],
    on ? 'machine' : facts.get('floor') === 'network' ? 'network' : undefined,
  );
}

function obey(jarvis: Jarvis, command: UserCommand): void {
  const { assistant, choice, master, settings } = jarvis;
  // The panel draws the tray's menu, so Jarvis could click it without knowing it for its own.
  if (jarvis.computer.granted && SETTING_COMMANDS.includes(command.type))
    throw new Problem("Settings can't be changed from the tray while I use the screen.");
  if (command.type === 'use_model') {
    choice.choose(command.name);
    offerModels(jarvis);
    master.fetchLanguageModel(command.name).catch(complain);
  } else if (command.type === 'ask')
    assistant.ask({ text: command.text, call: command.call }, 'text');
  else if (command.type === 'mute') assistant.muted = command.muted;
  else if (command.type === 'new_conversation') assistant.newConversation();
  else if (command.type === 'listen') assistant.listen();
  else if (command.type === 'dictate') assistant.dictate();
  else if (command.type === 'wake_word') settings.set(['wake_word'], command.on).catch(complain);
  else if (command.type === 'local_only') setLocalOnly(jarvis, command.on).catch(complain);
  else if (command.type === 'hotkey') assistant.press();
  else assistant.stop();
}

/** Where there is no such portal, the user binds keys to the commands. */
function bindThroughPortal({ assistant, desktop, settings, log }: Jarvis): void {
  const { hotkey, dictation_hotkey: dictation } = settings.current;
  const safely = (work: () => void) => (): void => void Promise.try(work).catch(complain);
  desktop
    .bindShortcuts({
      listen: {
        description: 'Talk to Jarvis',
        keys: hotkey,
        onDown: safely(assistant.press.bind(assistant, true)),
        onUp: assistant.release.bind(assistant),
      },
      dictate: {
        description: 'Dictate',
        keys: dictation,
        onDown: safely(assistant.dictate.bind(assistant)),
      },
    })
    .catch((error: unknown) => {
      log.info({ err: error }, 'no shortcuts through the portal');
    });
}

async function start(link: ShellLink): Promise<Jarvis> {
  const jarvis = await takeOver({
    role: 'app',
    env: process.env,
    confirm: link.confirm,
    audio: link,
    chrome: link.chrome,
  });
  const { assistant, settings, workspace, master } = jarvis;
  const desk = openDesk(jarvis, async () => {
    await jarvis.keys.clear();
    await jarvis.close();
    await eraseData(jarvis.places);
    erased = true;
    send({ type: 'erased' });
  });
  process.on('message', (raw) => {
    try {
      const message = ToDaemon.parse(raw);
      if (message.type === 'command') obey(jarvis, message.command);
      else if (message.type === 'desk') void desk(message).then(send);
      else if (message.type === 'extend') jarvis.computer.extend();
      else link.receive(message.type === 'audio' ? message.report : message);
    } catch (error) {
      complain(error);
    }
  });
  assistant.events.subscribe((event) => {
    send({ type: 'event', event });
    if (event.type === 'turn_finished') offerModels(jarvis);
  });

  const apply = async (): Promise<void> => {
    await settings.load().catch(complain);
    const { hotkey, dictation_hotkey: dictation } = settings.current;
    send({ type: 'hotkey', hotkey, dictation });
    offerModels(jarvis);
  };
  await workspace.followName();
  await apply();
  settings.watch(() => void apply().then(assistant.followSettings.bind(assistant)));
  await Bus.session()
    .then((bus) => serve(bus, jarvis))
    .catch(complain);
  const welcome = await needsWelcome(jarvis);
  send({
    type: 'ready',
    welcome,
    greeting: (await workspace.ritualIsOpen()) ? GREETING : undefined,
  });
  // Only now, since the shell passes on no sound until the daemon is ready.
  assistant.followSettings();
  assistant.ringWhenDue();
  jarvis.routines.start();
  if (process.env.WAYLAND_DISPLAY) bindThroughPortal(jarvis);
  master
    .warmSpeech()
    // The welcome first asks whether that large download is wanted.
    .then(() => (welcome ? undefined : master.fetchLanguageModel(jarvis.choice.current)))
    .catch(complain)
    .finally(assistant.tidyWhenIdle.bind(assistant));
  return jarvis;
}

const starting = start(new ShellLink(send)).catch((error: unknown) => {
  send({ type: 'fatal', message: explain(error) });
});
const leave = (): void => {
  void starting
    .then((jarvis) => (erased ? undefined : jarvis?.close()))
    .finally(() => process.exit());
};
process.on('disconnect', leave).on('SIGTERM', leave).on('SIGINT', leave);
