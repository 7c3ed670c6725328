import { join } from 'node:path';
import { findTools, readResult, type Tool } from 'agent-harness';
import { Master } from '../master/master.ts';
import { IndexDb } from '../memory/index-db.ts';
import { Memory } from '../memory/memory.ts';
import { MemorySearch } from '../memory/search.ts';
import type { Confirm } from '../policy/gate.ts';
import { isOffLimits } from '../policy/path-rules.ts';
import { survey, type Territory } from '../policy/territory.ts';
import { SettingsFile } from '../settings/settings-file.ts';
import { createPaths } from '../skills/paths.ts';
import { loadTools } from '../skills/registry.ts';
import { Conversations } from '../store/conversations.ts';
import { openDatabase } from '../store/database.ts';
import { Facts } from '../store/facts.ts';
import { FileJournal } from '../store/file-journal.ts';
import { UsageLog } from '../store/usage.ts';
import { redactDeep, redactor } from '../system/keys.ts';
import { openLog, type Log } from '../system/log.ts';
import { placesOf, type Environment, type Places } from '../system/places.ts';
import { Workspace } from '../workspace/workspace.ts';
import { Assistant } from './assistant.ts';
import { lockDataFolder, type Role } from './data-lock.ts';
import { EventStream } from './event-stream.ts';
import { HarnessBridge } from './harness-bridge.ts';
import { ModelChoice } from './model-choice.ts';
import type { Audio } from './voice.ts';

/** What differs between the tray app, the headless daemon and a terminal. */
export interface Host {
  role: Role;
  env: Environment;
  confirm?: Confirm;
  audio?: Audio;
}

export interface Jarvis {
  assistant: Assistant;
  master: Master;
  choice: ModelChoice;
  memory: Memory;
  settings: SettingsFile;
  workspace: Workspace;
  tools: Tool[];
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
      kept.dispose();
    },
  };
}

/** The tools alone. None is run, so the user's data is left to whoever has it open. */
export async function listTools(env: Environment): Promise<Tool[]> {
  using opened = new DisposableStack();
  const places = { ...placesOf(env), database: ':memory:', index: ':memory:' };
  return (await wire({ role: 'terminal', env }, places, opened)).tools;
}

/** The one place where the parts are put together. */
async function wire(
  { env, confirm, audio }: Host,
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
  const journal = new FileJournal(db, places);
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
  const memory = new Memory({ places, search, journal, conversations, facts, mayWrite });

  const skillTools = await loadTools(join(places.app, 'dist', 'skills'), {
    paths: createPaths(places, territory),
    changes: journal,
    memories: memory,
    models: choice,
    redact,
  });
  const tools = [...skillTools, readResult, findTools([...skillTools, readResult])];
  const usage = new UsageLog(db);
  const bridge = new HarnessBridge({
    places,
    settings,
    workspace,
    models,
    choice,
    tools,
    conversations,
    memory,
    usage,
    facts,
    territory,
    redact,
    log,
  });
  const assistant = new Assistant({
    bridge,
    master,
    search,
    settings,
    events,
    log,
    audio,
    confirm: confirm && ((question, signal) => confirm(redactDeep(question, redact), signal)),
  });
  return { assistant, master, choice, memory, settings, workspace, tools, log };
}
