import { WebClient } from 'agent-harness';
import { backEndFor } from '../../computer-use/back-ends.ts';
import { Computer } from '../../computer-use/computer.ts';
import type { Chrome } from '../../computer-use/watch.ts';
import { Environments } from '../../computer-use/private-desktop/environments.ts';
import { Extensions } from '../../skills/extensions/extensions.ts';
import { readSkills } from '../../services/workspace/skill-files.ts';
import { readDeclared } from '../../services/manifests/declared.ts';
import type { Ask } from '../../protocol/queries.ts';
import { Routines } from '../../services/routines/routines.ts';
import type { SkillContext } from '../../skills/api.ts';
import { examplesOf } from '../../skills/declarations.ts';
import { skillDestinations } from '../../skills/destinations.ts';
import { createPaths } from '../../skills/paths.ts';
import { openNetwork } from '../../lib/network/network.ts';
import type { Environment } from '../../lib/places.ts';
import { attempt } from '../../lib/errors.ts';
import { VERSION } from '../../lib/version.ts';
import type { Assistant } from './assistant.ts';
import type { Role } from './data-lock.ts';
import type { Foundation } from './foundation.ts';
import { answerQueries } from './queries.ts';
import { openToolbox, type Toolbox } from '../../assistant/toolbox.ts';
import type { ShowDialog } from '../../assistant/confirmations.ts';
import { recorderOf } from '../../assistant/jobs/recorder.ts';
import { runRoutine } from '../../assistant/jobs/routine.ts';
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
  computer: Computer;
  environments: Environments;
  routines: Routines;
  toolbox: Toolbox;
  query: Ask;
  /** Describes what "undo that" would reverse now, if anything. */
  undoSummary: () => string | undefined;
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
    new WebClient(network, `Jarvis/${VERSION} (a desktop assistant, acting for its user)`, allowed);
  const environments = new Environments(places, desktop.programs);
  const context: SkillContext = {
    paths: createPaths(places, territory),
    changes,
    fileHistory,
    memories: memory,
    models: choice,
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
    examples: examplesOf(skills),
    declared: () => readDeclared(places, settings.current),
    floor,
    timers,
    undo: {
      track: undo.track,
      plan: (routine, turn) => undo.plan(routine, turns.undoScopeOf(turn)),
    },
    web: webFor(() => settings.current.web.allow_hosts),
    settings,
    key: (name) => env[name]?.trim() || undefined,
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
    learnKeys: redact.learn,
  });
  const toolbox = await openToolbox({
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
  const turns: Turns = wireTurns(foundation, { toolbox, computer, runner, confirm, audio });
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
        toolsIn: (folder) =>
          toolbox.within({ paths: createPaths(places, territory, folder), web: webFor(() => []) }),
        emit: recorderOf('routine', run.id, activity, redact),
        isBusy: () => assistant.state !== 'idle',
        clock: timers.now,
        redact,
      }),
    onFinished: views.onFinished,
    onProblem: views.onProblem,
  });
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
  });
  const undoSummary = (): string | undefined =>
    attempt(() => undo.plan(undefined, { later: [], jobs: jobs.running }))?.summary;
  return {
    ...foundation,
    assistant,
    computer,
    environments,
    routines,
    toolbox,
    query,
    undoSummary,
  };
}
