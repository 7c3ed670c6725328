// The entry point of the daemon that the shell starts.
import { setTimeout as sleep } from 'node:timers/promises';
import { eraseData } from './window-api/user-data.ts';
import { ToDaemon, type ToShell } from '../../protocol/shell-channel.ts';
import { explain } from '../../lib/errors.ts';
import { closeInheritedSockets } from '../../lib/processes/processes.ts';
import { useProxies } from '../../lib/network/use-proxies.ts';
import { GREETING } from '../../services/workspace/greeting.ts';
import { assemble, type Host, type Jarvis } from './assemble.ts';
import { BusPresence } from './bus-presence.ts';
import { DataFolderBusy } from './data-lock.ts';
import { RemoteJarvis } from './dbus-client.ts';
import { needsWelcome, openWindowApi } from './window-api/window-api.ts';
import { ShellRestarter } from './restart-shell.ts';
import { ShellLink } from './shell-link.ts';
import { bindThroughPortal, runUserCommand } from './tray-commands.ts';

/** Longer than a headless daemon takes to finish its turn and leave. */
const TAKEOVER_MS = 15_000;

function send(message: ToShell): void {
  // With no callback, a send that finds the shell dead would end this process before it could act on that.
  if (process.connected) process.send?.(message, () => undefined);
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

/** Gives what ends it. */
async function start(link: ShellLink): Promise<(wasAsked: () => boolean) => Promise<void>> {
  await useProxies(process.env);
  const jarvis = await takeOver({
    role: 'app',
    env: process.env,
    confirm: link.confirm,
    audio: link,
    chrome: link.chrome,
  });
  const { assistant, settings, workspace, master } = jarvis;
  let erased = false;
  const desk = openWindowApi(jarvis, async () => {
    await jarvis.keys.clear();
    await jarvis.close();
    await eraseData(jarvis.places);
    erased = true;
    send({ type: 'erased' });
  });
  process.on('message', (raw) => {
    try {
      const message = ToDaemon.parse(raw);
      if (message.type === 'command')
        runUserCommand(jarvis, message.command, offerModels.bind(null, jarvis)).catch(complain);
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

  /** Gives whether the settings are valid. */
  const apply = async (): Promise<boolean> => {
    const loaded = await settings.load().catch(complain);
    const { hotkey, dictation_hotkey: dictation } = settings.current;
    send({ type: 'hotkey', hotkey, dictation });
    offerModels(jarvis);
    return loaded !== undefined;
  };
  await workspace.followName();
  const valid = await apply();
  settings.watch(() => void apply().then(assistant.followSettings.bind(assistant)));
  const restarter = new ShellRestarter(jarvis);
  const presence = await BusPresence.join(jarvis).catch((error: unknown) => {
    complain(error);
    return undefined;
  });
  presence?.lost.catch(complain);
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
  if (process.env.WAYLAND_DISPLAY) bindThroughPortal(jarvis, complain);
  master
    .warmSpeech()
    // That download is large. The welcome first asks whether it is wanted, and broken settings don't say.
    .then(() => (valid && !welcome ? master.fetchLanguageModel(jarvis.choice.current) : undefined))
    .catch(complain)
    .finally(assistant.tidyWhenIdle.bind(assistant));

  const ended = new AbortController();
  link.followSoundServer(jarvis, ended.signal);
  // A shell that didn't last this long would only fail again.
  const cameUp = process.connected;
  return async (wasAsked) => {
    ended.abort();
    if (erased) return;
    const revives = cameUp && !wasAsked() && restarter.prepare();
    await jarvis.close();
    presence?.[Symbol.dispose]();
    if (revives && !wasAsked()) await restarter.launch(presence !== undefined);
  };
}

// Passed on to an application, they would keep a dead shell's helpers alive, with the microphone open.
closeInheritedSockets();
const starting = start(new ShellLink(send)).catch((error: unknown) => {
  send({ type: 'fatal', message: explain(error) });
});
const over = Promise.withResolvers<undefined>();
let asked = false;
// A shell that quits sends SIGTERM. One that dies only disconnects.
process.on('disconnect', over.resolve);
for (const signal of ['SIGTERM', 'SIGINT'])
  process.on(signal, () => {
    asked = true;
    over.resolve(undefined);
  });
void Promise.all([starting, over.promise])
  .then(([leave]) => leave?.(() => asked))
  .finally(() => process.exit());
