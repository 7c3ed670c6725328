import { join } from 'node:path';
import type { Tool } from 'agent-harness';
import { Master } from '../master/master.ts';
import type { Confirm } from '../policy/gate.ts';
import { survey, type Territory } from '../policy/territory.ts';
import { SettingsFile } from '../settings/settings-file.ts';
import { createPaths } from '../skills/paths.ts';
import { loadTools } from '../skills/registry.ts';
import { Conversations } from '../store/conversations.ts';
import { openDatabase, type Db } from '../store/database.ts';
import { Facts } from '../store/facts.ts';
import { FileJournal } from '../store/file-journal.ts';
import { redactDeep, redactor } from '../system/keys.ts';
import { openLog, type Log } from '../system/log.ts';
import { placesOf, type Environment, type Places } from '../system/places.ts';
import { Workspace } from '../workspace/workspace.ts';
import { Assistant } from './assistant.ts';
import { lockDataFolder, type Role } from './data-lock.ts';
import { EventStream } from './event-stream.ts';
import { HarnessBridge } from './harness-bridge.ts';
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
  settings: SettingsFile;
  workspace: Workspace;
  log: Log;
  close(): Promise<void>;
}

/** The one place where the parts are put together. */
export async function assemble({ role, env, confirm, audio }: Host): Promise<Jarvis> {
  const places = placesOf(env);
  using opened = new DisposableStack();
  opened.adopt(lockDataFolder(places.data, role), (lock) => {
    lock.release();
  });
  const db = opened.adopt(openDatabase(places.database), (open) => open.close());

  const redact = redactor(env);
  const log = openLog(places.state, redact);
  const events = new EventStream(redact, log);
  const settings = new SettingsFile(places.settings);
  const facts = new Facts(db);
  const workspace = new Workspace(places, facts);
  await workspace.seed();

  const master = opened.use(new Master({ env, places, settings, log, tell: events.emit }));
  const bridge = new HarnessBridge({
    places,
    settings,
    workspace,
    master,
    tools: await assembleTools(places, env, db),
    conversations: new Conversations(db),
    facts,
    territory: () => survey(places, env),
    redact,
  });
  const assistant = new Assistant({
    bridge,
    master,
    events,
    log,
    audio,
    confirm: confirm && ((question, signal) => confirm(redactDeep(question, redact), signal)),
  });

  const kept = opened.move();
  const close = async (): Promise<void> => {
    assistant.stop();
    await assistant.drained();
    kept.dispose();
  };
  return { assistant, master, settings, workspace, log, close };
}

export function assembleTools(places: Places, env: Environment, db: Db): Promise<Tool[]> {
  const territory = (): Promise<Territory> => survey(places, env);
  return loadTools(join(places.app, 'dist', 'skills'), {
    paths: createPaths(places, territory),
    changes: new FileJournal(db, places),
  });
}
