import { WebClient } from 'agent-harness';
import { backEndFor } from '../../computer-use/back-ends.ts';
import { Computer } from '../../computer-use/computer.ts';
import type { Chrome } from '../../computer-use/watch.ts';
import { Environments } from '../../computer-use/private-desktop/environments.ts';
import { Extensions } from '../../skills/extensions/extensions.ts';
import { McpServers } from '../../skills/mcp/servers.ts';
import { Calendars } from '../../services/calendar/calendars.ts';
import { EventChanges } from '../../services/calendar/event-changes.ts';
import { EventStore } from '../../services/calendar/event-store.ts';
import { calendarThread } from '../../services/calendar/thread.ts';
import { readSkills } from '../../services/workspace/skill-files.ts';
import { readDeclared } from '../../services/manifests/declared.ts';
import type { Ask } from '../../protocol/queries.ts';
import { Mail } from '../../services/mail/mail.ts';
import { ProjectNotes } from '../../services/projects/notes.ts';
import { Routines } from '../../services/routines/routines.ts';
import { CleanUp } from '../../services/storage/clean-up.ts';
import type { SkillContext } from '../../skills/api.ts';
import { examplesOf } from '../../skills/declarations.ts';
import { skillDestinations } from '../../skills/destinations.ts';
import { createPaths } from '../../skills/paths.ts';
import { readRecording } from '../../lib/audio/audio-file.ts';
import { openNetwork } from '../../lib/network/network.ts';
import type { Environment } from '../../lib/places.ts';
import { fetchKey } from '../../lib/secrets/stored-keys.ts';
import { readUserFolders } from '../../lib/files/user-folders.ts';
import { userAgentFor } from '../../lib/version.ts';
import type { Assistant } from './assistant.ts';
import type { Role } from './data-lock.ts';
import type { Foundation } from './foundation.ts';
import { Hotkeys } from './hotkeys.ts';
import { answerQueries } from './queries.ts';
import { openToolbox, type Toolbox } from '../../assistant/toolbox.ts';
import type { ShowDialog } from '../../assistant/confirmations.ts';
import type { FirstTalk } from '../../assistant/first-talk/first-talk.ts';
import { recorderOf } from '../../assistant/jobs/recorder.ts';
import { runRoutine } from '../../assistant/jobs/routine.ts';
import { Rewriter } from '../../assistant/rewriter.ts';
import { Runner } from '../../assistant/jobs/runner.ts';
import type { Audio } from '../../voice/audio.ts';
import { routineViews } from './routine-views.ts';
import { wireTurns, type Turns } from './wire-turns.ts';

/** Holds what differs between the tray app, the headless daemon and a terminal. */
export interface Host {
  role: Role;
  env: Environment;
  confirm?: ShowDialog;
  audio?: Audio;
  chrome?: Chrome;
}

export interface Wired extends Foundation {
  assistant: Assistant;
  firstTalk: FirstTalk;
  computer: Computer;
  environments: Environments;
  hotkeys: Hotkeys;
  routines: Routines;
  toolbox: Toolbox;
  query: Ask;
  cleanUp: CleanUp;
  finishForgetting: Turns['finishForgetting'];
}

/** Puts together the parts that act: the tools, the turns and the routines. Each is given what it uses, by name. */
export async function wire(
  { confirm, audio, chrome }: Host,
  foundation: Foundation,
  opened: DisposableStack,
): Promise<Wired> {
  const { env, places, settings, desktop, events, redact, floor, territory, skills, roles } =
    foundation;
  const { conversations, usage, activity, approvals, changes, fileHistory, routineLog } =
    foundation;
  const { projects, memory, undo, timers, master, choice } = foundation;

  const computer = opened.use(
    new Computer({
      chrome,
      backEnd: backEndFor(desktop, places),
      lock: desktop.lock,
      settings,
      isConfirming: () => turns.isConfirming(),
      isSpeaking: () => turns.userIsSpeaking(),
      emit: events.emit,
    }),
  );
  const network = openNetwork(env, (url) =>
    floor.admitWebRequest(url, skillDestinations(skills, settings.current, env)),
  );
  const webFor = (allowed: () => readonly string[]): WebClient =>
    new WebClient(network, (url) => userAgentFor(url, settings.current.web.contact), allowed);
  const environments = new Environments(places, desktop.programs);
  const web = webFor(() => settings.current.web.allow_hosts);
  const onThread = calendarThread(places.app);
  const eventStore = new EventStore({
    env,
    web,
    onThread,
    replaceFile: changes.erase.bind(changes),
  });
  const rewriter = new Rewriter({ settings, models: master.models, choice, usage, redact });
  const context: SkillContext = {
    paths: createPaths(places, territory),
    changes,
    fileHistory,
    caches: places.skillCaches,
    userFolders: () => readUserFolders(places.userDirs),
    mail: new Mail({ settings, env, floor, facts: foundation.facts }),
    memories: memory,
    models: choice,
    rewrite: rewriter.rewrite.bind(rewriter),
    desktop,
    computer,
    environments,
    projects,
    routines: () => routines,
    jobs: () => turns.backgroundWork,
    conversation: () => turns.conversation,
    speechSpeed: {
      get() {
        const voice = settings.current.text_to_speech;
        return 'speed' in voice ? voice.speed : undefined;
      },
      set: (speed) => settings.set(['text_to_speech', 'speed'], speed),
    },
    transcribe: (path, { isAwaited, ...options }) =>
      master.transcribeRecording(readRecording(path, desktop.programs), {
        ...options,
        isBusy: () =>
          isAwaited()
            ? assistant.state === 'listening' || turns.userIsSpeaking()
            : assistant.state !== 'idle',
      }),
    examples: examplesOf(skills),
    declared: () => readDeclared(places, settings.current),
    floor,
    timers,
    calendars: new Calendars({ places, env, settings, web }),
    events: new EventChanges(eventStore, onThread, undo.track),
    undo: {
      track: undo.track,
      plan: (routine, turn) => undo.plan(routine, turns.undoScopeOf(turn)),
    },
    web,
    settings,
    key: (name) => env[name]?.trim() || undefined,
    fetchKey: (name, signal) => fetchKey(env, name, signal),
    installedSkills: async () => (await readSkills(places.skills)).skills,
    redact,
  };
  const extensions = new Extensions({
    env,
    places,
    settings,
    roles,
    floor,
    territory,
    approvals,
    fileHistory,
    adopt: (tool) => undo.watching(tool),
    mcp: new McpServers({
      places,
      env,
      floor,
      secrets: foundation.keys.secrets,
      learnKeys: redact.learn,
    }),
  });
  const projectNotes = new ProjectNotes(projects, territory);
  const toolbox = await openToolbox({
    projectNotes,
    places,
    skills,
    roles,
    context,
    extensions,
    projects,
    territory,
    approvals,
    fileHistory,
    undo,
  });

  const { models } = master;
  const runner = new Runner({ places, settings, models, choice, conversations, usage });
  const cleanUp = opened.use(
    new CleanUp({
      db: foundation.database.db,
      index: foundation.index,
      conversations,
      facts: foundation.facts,
      settings,
      places,
      isBusy: () =>
        assistant.state !== 'idle' || jobs.running.length > 0 || routineLog.hasRunning(),
      log: foundation.log,
    }),
  );
  const turns: Turns = wireTurns(foundation, {
    cleanUp,
    toolbox,
    projectNotes,
    computer,
    runner,
    rewriter,
    confirm,
    audio,
  });
  const { assistant, jobs } = turns;
  const views = routineViews({ events, desktop, settings, assistant });
  const routines: Routines = new Routines({
    settings,
    projects,
    log: routineLog,
    clock: timers.now,
    redact,
    start: (run) =>
      runRoutine(run, {
        env,
        settings,
        projects,
        territory,
        fileHistory,
        runner,
        toolsIn: (reach) =>
          toolbox.within({ paths: createPaths(places, territory, reach), web: webFor(() => []) }),
        emit: recorderOf('routine', run.id, activity, redact),
        isBusy: () => assistant.state !== 'idle',
        clock: timers.now,
        redact,
      }),
    onFinished: views.onFinished,
    onProblem: views.onProblem,
  });
  const { emit } = events;
  const hotkeys = new Hotkeys({ assistant, desktop, settings, emit, log: foundation.log });
  const query = answerQueries({
    env,
    places,
    settings,
    skills,
    lock: desktop.lock,
    memory,
    activity,
    approvals,
    master,
    choice,
    routines,
    jobs,
    hotkeys,
    assistant,
  });
  return {
    ...foundation,
    assistant,
    firstTalk: turns.firstTalk,
    computer,
    environments,
    hotkeys,
    routines,
    toolbox,
    query,
    cleanUp,
    finishForgetting: turns.finishForgetting,
  };
}
