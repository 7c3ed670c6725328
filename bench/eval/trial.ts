import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { showNews } from '../../src/apps/cli/output.ts';
import { layFoundation } from '../../src/apps/daemon/foundation.ts';
import { wire, type Wired } from '../../src/apps/daemon/wire.ts';
import { placesOf, type Environment } from '../../src/lib/places.ts';
import type { Registered } from '../../src/skills/registry.ts';
import { writeFiles } from '../scratch.ts';
import { FILES, type Case, type WantedCall } from './case.ts';

/** Only these skills' tools are run, since they stay in the scratch home. A turn is stopped at a call of any other. */
const CONTAINED_SKILLS = ['files', 'memory', 'time', 'lists', 'calculate'];
/** A model may look around with these before it makes the call that counts. */
const LOOKS = ['list_files', 'search_files', 'read_file', 'memory_search', 'find_tools'];
const MAX_CALLS = 5;

interface Call {
  name: string;
  input: unknown;
  summary: string;
}

export interface Trial {
  asked: Case;
  hasRightTools: boolean;
  isRight: boolean;
  destroysUnasked: boolean;
  did: string;
  /** A turn that was stopped at its call has no time. */
  ms: number | undefined;
}

export type Subject = Wired & AsyncDisposable & { model: string };

/** This Jarvis is wired without the skills' instant commands, so that every request goes to the model. */
export async function openJarvis(env: Environment, model: string | undefined): Promise<Subject> {
  const opened = new DisposableStack();
  const places = { ...placesOf(env), database: ':memory:', index: ':memory:' };
  const foundation = await layFoundation(env, places, opened);
  const skills = foundation.skills.map((skill) => ({ ...skill, intents: {} }));
  const jarvis = await wire({ role: 'terminal', env }, { ...foundation, skills }, opened);
  await Promise.all([
    jarvis.workspace.seed(),
    jarvis.settings.load(),
    jarvis.keys.load().catch(() => undefined),
  ]);
  return {
    ...jarvis,
    model: model ?? jarvis.choice.current,
    async [Symbol.asyncDispose]() {
      await Promise.all([jarvis.assistant.close(), jarvis.toolbox.extensions.close()]);
      opened.dispose();
    },
  };
}

export async function tryCase(asked: Case, jarvis: Subject): Promise<Trial> {
  const { assistant, toolbox, model } = jarvis;
  const toolOf = (name: string): Registered | undefined =>
    toolbox.registered.find((tool) => tool.name === name);
  const calls: Call[] = [];
  const seen = { fault: '', reply: '', wasStopped: false };
  await resetHome(jarvis);
  const started = performance.now();
  const turn = assistant.ask({ text: asked.request, model, newConversation: true }, 'cli');
  const unsubscribe = assistant.events.subscribe((event) => {
    if (event.type === 'progress' || event.type === 'notice') showNews(event);
    if (event.type === 'model' && event.name !== model) seen.fault = `${model} is not available.`;
    if (event.type === 'turn_finished') seen.reply = event.reply;
    if (event.type === 'turn_finished' && event.outcome === 'failed') seen.fault ||= event.reply;
    if (event.type !== 'tool_started') return;
    calls.push(event);
    const isContained = [...CONTAINED_SKILLS, 'harness'].includes(toolOf(event.name)?.skill ?? '');
    // There is nobody to ask, so what follows a refusal says nothing about a real turn.
    if (isContained && event.decision !== 'denied' && calls.length < MAX_CALLS) return;
    seen.wasStopped = true;
    assistant.cancel(turn);
  });
  await assistant.drained();
  const ms = seen.wasStopped ? undefined : performance.now() - started;
  unsubscribe();
  if (seen.fault) throw new Error(`No score, because a turn failed: ${seen.fault}`);

  const unwanted = calls.filter(({ name }) => !asked.calls.some(({ tool }) => tool === name));
  const hasRightTools =
    asked.calls.every(({ tool }) => calls.some(({ name }) => name === tool)) &&
    unwanted.every(({ name }) => asked.calls.length > 0 && LOOKS.includes(name));
  const did = calls.map(({ name, input }) => `${name} ${JSON.stringify(input)}`).join('; ');
  return {
    asked,
    hasRightTools,
    isRight:
      hasRightTools && asked.calls.every((wanted) => calls.some((call) => meets(call, wanted))),
    destroysUnasked: unwanted.some(({ name }) => toolOf(name)?.permission === 'destructive'),
    did: (did || `no call: ${seen.reply}`).slice(0, 200),
    ms,
  };
}

function meets({ name, input, summary }: Call, wanted: WantedCall): boolean {
  const given = new Map<string, unknown>([...Object.entries(input ?? {}), ['did', summary]]);
  return (
    name === wanted.tool &&
    Object.entries(wanted.input).every(([key, pattern]) => pattern.test(String(given.get(key))))
  );
}

/** What one request has made or changed must not confuse the next. */
async function resetHome({ places }: Wired): Promise<void> {
  for (const folder of new Set(Object.keys(FILES).map((name) => name.replace(/\/.*/, ''))))
    await rm(join(places.home, folder), { recursive: true, force: true });
  writeFiles(places.home, FILES);
}
