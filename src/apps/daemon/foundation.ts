import { openDesktop, type Desktop } from '../../platform/desktop.ts';
import { Master } from '../../master/master.ts';
import { IndexDb } from '../../services/memory/index-db.ts';
import { Memory } from '../../services/memory/memory.ts';
import { MemorySearch } from '../../services/memory/search.ts';
import { isOffLimits } from '../../policy/rules/paths.ts';
import { survey, type Territory } from '../../policy/territory.ts';
import { Floor } from '../../settings/local-only.ts';
import { Projects } from '../../services/projects/projects.ts';
import { KeyStore } from '../../platform/secrets/key-store.ts';
import { WAITING_FOR_KEYRING } from '../../platform/secrets/keyring.ts';
import type { ToolRoles } from '../../protocol/roles.ts';
import type { SettingsFile } from '../../settings/settings-file.ts';
import {
  loadDeclarations,
  openSettings,
  rolesOf,
  type DeclaredSkill,
} from '../../skills/declarations.ts';
import { commonTools, smallModelGuide } from '../../skills/small-model-guide.ts';
import { wordsToFavour } from '../../settings/dictation.ts';
import { vocabularyOf } from '../../skills/vocabulary.ts';
import { loadToolExamples } from '../../skills/tool-examples.ts';
import { ActivityLog } from '../../store/activity.ts';
import { Approvals } from '../../store/approvals.ts';
import { Conversations } from '../../store/conversations.ts';
import { DatabaseFile } from '../../store/database.ts';
import { Facts } from '../../store/facts.ts';
import { FileHistory } from '../../store/file-history.ts';
import { FileJournal } from '../../store/file-journal.ts';
import { Intents } from '../../store/intents.ts';
import { JobLog } from '../../store/job-log.ts';
import { Journal } from '../../store/journal.ts';
import { Operations } from '../../store/operations.ts';
import { Reserve } from '../../store/reserve.ts';
import { RoutineLog } from '../../store/routine-log.ts';
import { Threads } from '../../store/threads.ts';
import { TimerRows } from '../../store/timer-rows.ts';
import { TurnRecords } from '../../store/turn-records.ts';
import { UsageLog } from '../../store/usage.ts';
import { redactor } from '../../lib/secrets/keys.ts';
import { logBugs, openLog, type Log } from '../../lib/log.ts';
import type { Environment, Places } from '../../lib/places.ts';
import { systemClock } from '../../services/time/clock.ts';
import { Timers } from '../../services/time/timers.ts';
import { Undo } from '../../services/undo/undo.ts';
import { Workspace } from '../../services/workspace/workspace.ts';
import { EventStream } from '../../assistant/event-stream.ts';
import { ModelChoice } from '../../assistant/model-choice.ts';
import { ToolRanking } from '../../assistant/routing/tool-ranking.ts';

/** Holds the settings, storage and services that the rest of Jarvis is built on. None of them runs a turn. */
export interface Foundation {
  /** The environment also holds the keys that Jarvis has stored. */
  env: Environment;
  places: Places;
  keys: KeyStore;
  redact: ReturnType<typeof redactor>;
  log: Log;
  events: EventStream;
  skills: DeclaredSkill[];
  roles: ToolRoles;
  settings: SettingsFile;
  floor: Floor;
  projects: Projects;
  territory: () => Promise<Territory>;
  database: DatabaseFile;
  reserve: Reserve;
  facts: Facts;
  conversations: Conversations;
  threads: Threads;
  turnRecords: TurnRecords;
  changes: FileJournal;
  fileHistory: FileHistory;
  undo: Undo;
  approvals: Approvals;
  activity: ActivityLog;
  usage: UsageLog;
  routineLog: RoutineLog;
  jobLog: JobLog;
  timers: Timers;
  desktop: Desktop;
  workspace: Workspace;
  master: Master;
  choice: ModelChoice;
  index: IndexDb;
  search: MemorySearch;
  memory: Memory;
}

export async function layFoundation(
  given: Environment,
  places: Places,
  opened: DisposableStack,
): Promise<Foundation> {
  const skills = await loadDeclarations(places);
  const roles = rolesOf(skills);
  const desktop = opened.use(openDesktop(given, places));
  const keys = new KeyStore(given, places.keys, desktop.keyring);
  const { env } = keys;
  const redact = redactor(env);
  keys.onKey = redact.learn;
  const log = openLog(places.state, redact);
  opened.use(logBugs(log));
  const events = new EventStream(redact, log);
  desktop.keyring.onPrompt = () => {
    events.emit({ type: 'notice', level: 'info', text: WAITING_FOR_KEYRING });
  };
  const settings = openSettings(places, skills);
  const projects = new Projects(places, settings, roles);
  const territory = async (): Promise<Territory> => survey(places, env, await projects.folders());

  const reserve = new Reserve(places.data);
  const database = opened.use(reserve.spendOn(() => new DatabaseFile(places.database)));
  const { db } = database;
  const [facts, conversations, journal] = [new Facts(db), new Conversations(db), new Journal(db)];
  const [activity, routineLog, jobLog] = [new ActivityLog(db), new RoutineLog(db), new JobLog(db)];
  const [threads, turnRecords] = [new Threads(db), new TurnRecords(db)];
  events.subscribe(activity.follow);
  events.subscribe(turnRecords.follow);
  const intents = new Intents(db);
  const operations = new Operations(intents, journal);
  const changes = new FileJournal(journal, operations, reserve, places);

  const workspace = new Workspace(places, facts, roles);
  const index = opened.use(reserve.spendOn(() => new IndexDb(places.index)));
  const master = opened.use(
    new Master({
      env,
      places,
      settings,
      log,
      tell: events.emit,
      vocabulary: vocabularyOf(() => [workspace.name, ...wordsToFavour(settings.current)], skills, {
        workspace: places.workspace,
        caches: places.skillCaches,
        applications: () => desktop.applications.list(),
      }),
      smallModel: smallModelGuide(
        skills,
        (request, signal) => ranking.offer(request, signal),
        places,
      ),
    }),
  );
  const ranking: ToolRanking = new ToolRanking({
    examples: () => loadToolExamples(places),
    embedder: master,
    cache: places.promptCache,
    language: () => settings.current.language,
    commonTools: commonTools(skills),
  });
  const search = opened.use(
    new MemorySearch({
      workspace: places.workspace,
      index,
      conversations,
      master,
      redact,
    }),
  );
  const timers = opened.use(new Timers(new TimerRows(db), systemClock(env)));
  const mayWrite = async (path: string): Promise<boolean> =>
    settings.current.permissions !== 'read-only' && !isOffLimits(path, await territory());
  return {
    env,
    places,
    keys,
    redact,
    log,
    events,
    settings,
    projects,
    territory,
    database,
    facts,
    conversations,
    threads,
    turnRecords,
    changes,
    activity,
    routineLog,
    jobLog,
    desktop,
    master,
    index,
    search,
    skills,
    roles,
    reserve,
    fileHistory: new FileHistory(journal, conversations, facts),
    floor: new Floor(settings),
    undo: new Undo({ journal, intents, operations, reserve, places }),
    approvals: new Approvals(db),
    usage: new UsageLog(db),
    timers,
    workspace,
    choice: new ModelChoice(master.models, facts, settings),
    memory: new Memory({
      places,
      search,
      index,
      timers,
      changes,
      journal,
      activity,
      routineLog,
      jobLog,
      conversations,
      threads,
      turnRecords,
      facts,
      mayWrite,
    }),
  };
}
