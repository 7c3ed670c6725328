import { WebClient, type Tool } from 'agent-harness';
import { backEndFor } from '../computer-use/back-ends.ts';
import { Computer } from '../computer-use/computer.ts';
import type { Chrome } from '../computer-use/watch.ts';
import { openDesktop, type Desktop } from '../desktop/desktop.ts';
import { Extensions } from '../extensions/extensions.ts';
import { readSkills } from '../extensions/skill-files.ts';
import { Master } from '../master/master.ts';
import { IndexDb } from '../memory/index-db.ts';
import { Memory } from '../memory/memory.ts';
import { MemorySearch } from '../memory/search.ts';
import type { Confirm } from '../policy/gate.ts';
import { isOffLimits } from '../policy/path-rules.ts';
import { survey, type Territory } from '../policy/territory.ts';
import type { Ask } from '../protocol/queries.ts';
import { SettingsFile } from '../settings/settings-file.ts';
import type { SkillContext } from '../skills/api.ts';
import { createPaths } from '../skills/paths.ts';
import type { Registered } from '../skills/registry.ts';
import { ActivityLog } from '../store/activity.ts';
import { Approvals } from '../store/approvals.ts';
import { Conversations } from '../store/conversations.ts';
import { openDatabase } from '../store/database.ts';
import { Facts } from '../store/facts.ts';
import { FileJournal } from '../store/file-journal.ts';
import { Journal } from '../store/journal.ts';
import { TimerRows } from '../store/timer-rows.ts';
import { UsageLog } from '../store/usage.ts';
import { redactDeep, redactor } from '../system/keys.ts';
import { openLog, type Log } from '../system/log.ts';
import { network } from '../system/network.ts';
import { placesOf, type Environment, type Places } from '../system/places.ts';
import { VERSION } from '../system/version.ts';
import { systemClock } from '../time/clock.ts';
import { Timers } from '../time/timers.ts';
import { Undo } from '../undo/undo.ts';
import { Workspace } from '../workspace/workspace.ts';
import { Assistant } from './assistant.ts';
import { lockDataFolder, type Role } from './data-lock.ts';
import { EventStream } from './event-stream.ts';
import { HarnessBridge } from './harness-bridge.ts';
import { ModelChoice } from './model-choice.ts';
import { answerQueries } from './queries.ts';
import { openToolbox, type Toolbox } from './toolbox.ts';
import type { Audio } from './voice.ts';

/** What differs between the tray app, the headless daemon and a terminal. */
export interface Host {
  role: Role;
  env: Environment;
  confirm?: Confirm;
  audio?: Audio;
  chrome?: Chrome;
}

export interface Jarvis {
  assistant: Assistant;
  master: Master;
  choice: ModelChoice;
  computer: Computer;
  memory: Memory;
  settings: SettingsFile;
  workspace: Workspace;
  desktop: Desktop;
  toolbox: Toolbox;
  query: Ask;
  log: Log;
  close(): Promise<void>;
}

/** Takes the data folder, and gives a Jarvis that is ready for turns. */
export async function assemble(host: Host): Promise<Jarvis> {
  const places = placesOf(host.env);
  using opened = new DisposableStack();
  opened.use(lockDataFolder(places.data, host.role));
  const jarvis = await wire(host, places, opened);
  await jarvis.workspace.seed();
  const kept = opened.move();
  return {
    ...jarvis,
    async close() {
      await jarvis.assistant.close();
      await jarvis.toolbox.extensions.close();
      kept.dispose();
    },
  };
}

/** The tools alone. None is run, so the user's data is left to whoever has it open. */
export async function listTools(
  env: Environment,
): Promise<{ registered: Registered[]; tools: Tool[]; problems: string[] }> {
  using opened = new DisposableStack();
  const places = { ...placesOf(env), database: ':memory:', index: ':memory:' };
  const {
    toolbox: { registered, extensions },
    settings,
  } = await wire({ role: 'terminal', env }, places, opened);
  await settings.load();
  return {
    registered,
    ...(await extensions.all(new AbortController().signal).finally(() => extensions.close())),
  };
}

/** The one place where the parts are put together. */
async function wire(
  { env, confirm, audio, chrome }: Host,
  places: Places,
  opened: DisposableStack,
): Promise<Omit<Jarvis, 'close'>> {
  const redact = redactor(env);
  const log = openLog(places.state, redact);
  const events = new EventStream(redact, log);
  const settings = new SettingsFile(places.settings);
  const territory = (): Promise<Territory> => survey(places, env);

  const db = opened.adopt(openDatabase(places.database), (open) => open.close());
  const facts = new Facts(db);
  const conversations = new Conversations(db);
  const journal = new Journal(db);
  const changes = new FileJournal(journal, places);
  const undo = new Undo(journal, places);
  const approvals = new Approvals(db);
  const activity = new ActivityLog(db);
  events.subscribe(activity.follow);
  const timers = opened.use(new Timers(new TimerRows(db), systemClock(env)));
  const desktop = opened.use(openDesktop(env, places));
  const { lock } = desktop;
  const workspace = new Workspace(places, facts);

  const index = opened.use(new IndexDb(places.index));
  const master = opened.use(new Master({ env, places, settings, log, tell: events.emit }));
  const { models } = master;
  const choice = new ModelChoice(models, facts);
  const search = new MemorySearch({
    workspace: places.workspace,
    index,
    conversations,
    master,
    redact,
  });
  const mayWrite = async (path: string): Promise<boolean> =>
    settings.current.permissions !== 'read-only' && !isOffLimits(path, await territory());
  const memory = new Memory({
    places,
    search,
    changes,
    journal,
    activity,
    conversations,
    facts,
    mayWrite,
  });

  let dialogs = 0;
  const backEnd = backEndFor(desktop, places);
  const computer = opened.use(
    new Computer({
      stage: chrome && { chrome, backEnd },
      isConfirming: () => dialogs > 0,
      isSpeaking: () => assistant.hearsSpeech,
      lock,
      settings,
      emit: events.emit,
    }),
  );
  events.subscribe(computer.follow);

  const context: SkillContext = {
    computer,
    paths: createPaths(places, territory),
    changes,
    memories: memory,
    models: choice,
    desktop,
    timers,
    undo,
    web: new WebClient(
      network,
      `Jarvis/${VERSION} (a desktop assistant, acting for its user)`,
      () => settings.current.web.allow_hosts,
    ),
    settings,
    key: (name) => env[name]?.trim() || undefined,
    installedSkills: async () => (await readSkills(places.skills)).skills,
    redact,
  };
  const extensions = new Extensions({
    places,
    env,
    settings,
    approvals,
    adopt: (tool) => undo.watching(tool),
    learnKeys: redact.learn,
  });
  const toolbox = await openToolbox({
    places,
    context,
    undo,
    extensions,
    territory,
    approvals,
    screen: computer,
  });
  const usage = new UsageLog(db);
  const bridge = new HarnessBridge({
    places,
    settings,
    workspace,
    models,
    choice,
    toolbox,
    conversations,
    memory,
    usage,
    facts,
    lock,
    clock: timers.now,
    grantedSteps: () => computer.stepsTaken,
    redact,
    log,
  });
  const assistant: Assistant = new Assistant({
    bridge,
    master,
    search,
    settings,
    workspace,
    facts,
    timers,
    desktop,
    undo,
    events,
    log,
    audio,
    confirm:
      confirm &&
      ((question, ...rest) => {
        dialogs++;
        return confirm(redactDeep(question, redact), ...rest).finally(() => dialogs--);
      }),
  });
  const query = answerQueries({ lock, settings, memory, activity, approvals });
  return {
    assistant,
    master,
    choice,
    computer,
    memory,
    settings,
    workspace,
    desktop,
    toolbox,
    query,
    log,
  };
}
