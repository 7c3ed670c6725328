import { WebClient } from 'agent-harness';
import { backEndFor } from '../../computer-use/back-ends.ts';
import { Computer } from '../../computer-use/computer.ts';
import type { Chrome } from '../../computer-use/watch.ts';
import { Environments } from '../../computer-use/private-desktop/environments.ts';
import { Extensions } from '../../skills/extensions/extensions.ts';
import { readSkills } from '../../services/workspace/skill-files.ts';
import { readDeclared } from '../../services/manifests/declared.ts';
import type { Confirm } from '../../policy/gate.ts';
import type { Ask } from '../../protocol/queries.ts';
import { Delegation } from '../../assistant/jobs/sub-agents.ts';
import { Routines } from '../../services/routines/routines.ts';
import { SideRuns } from '../../assistant/jobs/runner.ts';
import type { SkillContext } from '../../skills/api.ts';
import { skillDestinations } from '../../skills/destinations.ts';
import { Grammar } from '../../assistant/routing/grammar.ts';
import { createPaths } from '../../skills/paths.ts';
import { redactDeep } from '../../lib/secrets/keys.ts';
import { openNetwork } from '../../lib/network/network.ts';
import type { Environment } from '../../lib/places.ts';
import { VERSION } from '../../lib/version.ts';
import { Assistant } from './assistant.ts';
import type { Role } from './data-lock.ts';
import type { Foundation } from './foundation.ts';
import { HarnessBridge } from '../../assistant/harness-bridge.ts';
import { answerQueries } from './queries.ts';
import { routineViews } from './routine-views.ts';
import { openToolbox, type Toolbox } from '../../assistant/toolbox.ts';
import type { Audio } from '../../voice/output/speaker.ts';

/** What differs between the tray app, the headless daemon and a terminal. */
export interface Host {
  role: Role;
  env: Environment;
  confirm?: Confirm;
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
}

/** The one place where the parts that act are put together. Each takes what it names from the foundation. */
export async function wire(
  { confirm, audio, chrome }: Host,
  base: Foundation,
  opened: DisposableStack,
): Promise<Wired> {
  const { env, places, settings, desktop, events, redact, floor, territory, undo, choice, timers } =
    base;
  const shared = {
    ...base,
    lock: desktop.lock,
    models: base.master.models,
    clock: timers.now,
    emit: events.emit,
  };

  let dialogs = 0;
  const counted: Confirm | undefined =
    confirm &&
    ((question, ...rest) => {
      dialogs++;
      return confirm(redactDeep(question, redact), ...rest).finally(() => dialogs--);
    });
  const computer = opened.use(
    new Computer({
      ...shared,
      chrome,
      backEnd: backEndFor(desktop, places),
      isConfirming: () => dialogs > 0,
      isSpeaking: () => assistant.hearsSpeech,
    }),
  );
  events.subscribe(computer.follow);

  const network = openNetwork(env, (url) =>
    floor.admitWebRequest(url, skillDestinations(base.skills, settings.current, env)),
  );
  const webFor = (allowed: () => readonly string[]): WebClient =>
    new WebClient(network, `Jarvis/${VERSION} (a desktop assistant, acting for its user)`, allowed);
  const environments = new Environments(places, desktop.programs);
  const context: SkillContext = {
    ...base,
    computer,
    environments,
    paths: createPaths(places, territory),
    memories: base.memory,
    models: choice,
    routines: () => routines,
    web: webFor(() => settings.current.web.allow_hosts),
    key: (name) => env[name]?.trim() || undefined,
    installedSkills: async () => (await readSkills(places.skills)).skills,
    declared: () => readDeclared(places, settings.current),
  };
  const extensions = new Extensions({
    ...base,
    adopt: (tool) => undo.watching(tool),
    learnKeys: redact.learn,
  });
  const runs = new SideRuns(shared);
  const delegation = new Delegation(runs);
  const toolbox = await openToolbox({
    ...base,
    context,
    extensions,
    delegate: delegation.tool,
    screen: computer,
  });
  const bridge = new HarnessBridge({
    ...shared,
    toolbox,
    delegation,
    grantedSteps: () => computer.stepsTaken,
  });
  const grammar = new Grammar(base.skills);
  const assistant: Assistant = new Assistant({ ...base, bridge, grammar, audio, confirm: counted });
  const routines: Routines = new Routines({
    ...shared,
    ...routineViews(base, assistant),
    runs,
    log: base.routineLog,
    screen: computer,
    isBusy: () => assistant.state !== 'idle',
    toolsIn: (folder) =>
      toolbox.within({ paths: createPaths(places, territory, folder), web: webFor(() => []) }),
  });
  return {
    ...base,
    assistant,
    computer,
    environments,
    routines,
    toolbox,
    query: answerQueries({ ...shared, routines }),
  };
}
