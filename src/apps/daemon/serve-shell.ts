import { setTimeout as sleep } from 'node:timers/promises';
import type { Master } from '../../master/master.ts';
import { eraseData } from './window-api/erase.ts';
import { isRpcReply } from '../../protocol/rpc.ts';
import { ToDaemon, type ToShell } from '../../protocol/shell-channel.ts';
import { explain } from '../../lib/errors.ts';
import { useProxies } from '../../lib/network/use-proxies.ts';
import { watchQuestions } from '../../platform/dbus/desktop-questions.ts';
import { isWayland } from '../../lib/detect-desktop.ts';
import { watchForTray } from '../../platform/tray-host.ts';
import { suggestionsOf } from '../../skills/declarations.ts';
import { BusPresence } from './bus-presence.ts';
import { needsWelcome } from './window-api/welcome.ts';
import { openWindowApi } from './window-api/window-api.ts';
import { ShellRestarter } from './restart-shell.ts';
import { ShellLink } from './shell-link.ts';
import { takeOver } from './take-over.ts';
import { runUserCommand } from './tray-commands.ts';

/** Closes Jarvis, and starts a new shell unless the user asked to quit. */
type ShutDown = (askedToQuit: () => boolean) => Promise<void>;

/** The network often comes up after the desktop, so the download is tried again after these waits. */
const FETCH_WAITS_MS = [0, 120_000, 600_000, 3_600_000];

/** If the welcome's window isn't in front by now, the keys don't wait for it any longer. */
const WELCOME_MS = 15_000;

async function fetchBestRecogniser(master: Master): Promise<void> {
  for (const wait of FETCH_WAITS_MS) {
    await sleep(wait, undefined, { ref: false });
    // With the model installed, this does nothing.
    await master.fetchBestRecogniser();
  }
}

/** Runs Jarvis for the shell that started this process, and passes messages between the two. */
export async function serveShell(send: (message: ToShell) => void): Promise<ShutDown> {
  const reportProblem = (error: unknown): void => {
    send({ type: 'event', event: { type: 'notice', level: 'problem', text: explain(error) } });
  };
  const link = new ShellLink(send);
  await useProxies(process.env);
  const jarvis = await takeOver({
    role: 'app',
    env: process.env,
    confirm: link.confirm,
    audio: link,
    chrome: link.chrome,
  });
  const { assistant, settings, workspace, master, choice, facts, events, conversations } = jarvis;
  const { desktop, hotkeys } = jarvis;
  const offerModels = (): void => {
    choice.names().then((names) => {
      const localOnly = settings.current.residency_floor === 'machine';
      send({ type: 'models', names, current: choice.current, localOnly });
    }, reportProblem);
  };
  let erased = false;
  const windowApi = openWindowApi(jarvis, send, async () => {
    await jarvis.keys.clear();
    await jarvis.close();
    await eraseData(jarvis.places);
    erased = true;
    send({ type: 'erased' });
  });
  const windowOpened = Promise.withResolvers<undefined>();
  const receive = async (raw: unknown): Promise<void> => {
    const message = ToDaemon.parse(raw);
    if (message.type === 'audio') link.receive(message.report);
    else if (isRpcReply(message)) link.receive(message);
    else if (message.type === 'command') await runUserCommand(jarvis, message.command, offerModels);
    else if (message.type === 'extend') jarvis.computer.extend();
    else if (message.type === 'hotkeys_grabbed') hotkeys.grabbed = message.keys;
    else if (message.type === 'main_window_closed') {
      // The window may have had the microphone open for its meter, or been recording a hotkey.
      assistant.meterMicrophone(false);
      hotkeys.pause(false);
    } else if (message.type === 'main_window_shown') windowOpened.resolve(undefined);
    else windowApi.receive(message);
  };
  watchQuestions((isAsking) => {
    send({ type: 'desktop_asks', isAsking });
  });
  process.on('message', (raw) => void receive(raw).catch(reportProblem));
  assistant.events.subscribe((event) => {
    send({ type: 'event', event });
    if (event.type === 'turn_finished') offerModels();
  });

  /** Gives whether the settings are valid. */
  const applySettings = async (): Promise<boolean> => {
    const loaded = await settings.load().catch(reportProblem);
    hotkeys.followSettings();
    const { microphone, speaker } = settings.current;
    send({ type: 'audio', command: { type: 'use_devices', microphone, speaker } });
    send({ type: 'settings_changed' });
    offerModels();
    return loaded !== undefined;
  };
  events.emit({ type: 'name', name: workspace.name });
  const valid = await applySettings();
  settings.watch(() => void applySettings().then(assistant.followSettings.bind(assistant)));
  const restarter = new ShellRestarter({
    facts,
    assistant,
    events,
    command: jarvis.places.command,
  });
  const quit = (): void => {
    send({ type: 'quit' });
  };
  const presence = await BusPresence.join(jarvis, { quit }).catch((error: unknown) => {
    reportProblem(error);
    return undefined;
  });
  presence?.lost.catch(reportProblem);
  const makeTrayIcon = send.bind(null, { type: 'make_tray_icon' });
  // With no bus there can still be an X11 tray.
  await watchForTray(desktop.session, makeTrayIcon).catch(() => undefined);
  makeTrayIcon();
  if (isWayland(desktop.detected) || desktop.detected.isKde)
    await desktop.integration.ensureLauncher().catch(reportProblem);
  const welcome = await needsWelcome({ facts, workspace, conversations });
  send({ type: 'event', event: { type: 'suggestions', phrases: suggestionsOf(jarvis.skills) } });
  send({
    type: 'ready',
    welcome,
    greeting: welcome ? undefined : await jarvis.firstTalk.begin(['voice', 'text']),
  });
  // These wait until now, because the shell passes on no sound or report until the daemon is ready.
  const startHotkeys = hotkeys.start.bind(
    hotkeys,
    (keys) => {
      send({ type: 'hotkeys', ...keys });
    },
    link.canGrab,
  );
  // GNOME's question about the keys would lie hidden under a welcome that opened after it.
  if (welcome && desktop.detected.isGnome && isWayland(desktop.detected))
    Promise.race([windowOpened.promise, sleep(WELCOME_MS, undefined, { ref: false })])
      .then(startHotkeys)
      .catch(reportProblem);
  else startHotkeys();
  assistant.followSettings();
  assistant.ringWhenDue();
  jarvis.routines.start();
  master
    .warmSpeech()
    // The download is large, so it waits until the user has chosen a model in the welcome and the settings are valid.
    .then(() => (valid && !welcome ? master.fetchLanguageModel(choice.current) : undefined))
    .catch(reportProblem)
    .finally(assistant.tidyWhenIdle.bind(assistant))
    // It comes last, since a small recogniser stands in for it.
    .then(() => (valid ? fetchBestRecogniser(master) : undefined))
    .catch(reportProblem);

  const ended = new AbortController();
  desktop.sound
    .follow(
      ended.signal,
      () => {
        // Chromium doesn't notice by itself that the sound server is a new one.
        send({ type: 'reconnect_sound' });
        const text = 'The sound server restarted, and I have reconnected.';
        events.emit({ type: 'notice', level: 'info', text });
      },
      // Chromium hears only of sound cards that come and go, and not of Bluetooth or virtual devices.
      send.bind(null, { type: 'audio', command: { type: 'find_devices' } }),
    )
    // Without pactl, there is no way to hear of a restart.
    .catch(() => undefined);
  // A shell that didn't last this long would only fail again.
  const cameUp = process.connected;
  return async (askedToQuit) => {
    ended.abort();
    if (erased) return;
    const restartsShell = cameUp && !askedToQuit() && restarter.prepare();
    // The turns are stopped first, so that none takes its lost dialog for a refusal and goes on.
    const closing = jarvis.close();
    link.close();
    await closing;
    presence?.[Symbol.dispose]();
    if (restartsShell && !askedToQuit()) await restarter.launch(presence !== undefined);
  };
}
