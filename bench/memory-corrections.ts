import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Message } from 'agent-harness';
import { layFoundation, type Foundation } from '../src/apps/daemon/foundation.ts';
import { placesOf } from '../src/lib/places.ts';
import { shortenForSmallModel } from '../src/services/workspace/prompt.ts';
import type { Correction, Indirect } from './memory-cases.ts';
import { fillerFacts } from './memory-filler.ts';
import { scratchHome, WORKSPACE } from './scratch.ts';

const FACTS = 1000;
/** So many facts come after the last correction, which is more than a small model is shown. */
const LATER = 100;

const { signal } = new AbortController();

/** Records a conversation in which the user says this, and gives its history. */
function say({ conversations }: Foundation, text: string, untrusted = false): Message[] {
  const [id, turn] = [randomUUID(), randomUUID()];
  const message: Message = { role: 'user', content: [{ type: 'text', text }], untrusted };
  conversations.create({ id, system: [], tools: [] });
  conversations.append(id, turn, message);
  return [message];
}

/**
 * Corrects each fact through `remember`, never naming what is replaced, and every other time after untrusted text.
 * Then asks each question in a new conversation, and looks at what a small model would be sent.
 */
export async function measureCorrections(
  name: string,
  { corrections, indirect }: { corrections: Correction[]; indirect: Indirect[] },
  showMisses: boolean,
): Promise<void> {
  const planted = [...corrections.map(({ before }) => before), ...indirect.map(({ fact }) => fact)];
  const lines = fillerFacts(FACTS - planted.length);
  const later = lines.splice(-LATER);
  const gap = Math.floor(lines.length / planted.length);
  for (const [at, fact] of planted.entries()) lines.splice(at * gap, 0, fact);
  const env = scratchHome({
    [`${WORKSPACE}/MEMORY.md`]: lines.map((line) => `- ${line}\n`).join(''),
  });
  const places = placesOf(env);
  mkdirSync(places.data, { recursive: true });
  using opened = new DisposableStack();
  const jarvis = await layFoundation(env, places, opened);
  const { memory, search, workspace, settings } = jarvis;
  await settings.load();

  for (const { saidBefore } of corrections) say(jarvis, saidBefore);
  await search.catchUp(signal);
  let removed = 0;
  for (const [at, { saidAfter, after }] of corrections.entries()) {
    const plan = await memory.plan(after, say(jarvis, saidAfter, at % 2 === 1));
    const replaced = await plan.save(randomUUID());
    removed += replaced.length;
    if (replaced.some((note) => note !== corrections[at]?.before))
      console.log(`Wrongly removed: ${replaced.join(' ')}`);
  }
  await memory.add('later', join(places.workspace, 'MEMORY.md'), later, false);
  await search.catchUp(signal);

  const system = await workspace.sections();
  const times: number[] = [];
  const sizes: number[] = [];
  const promptFor = async (question: string): Promise<string> => {
    const context = { conversation: '', system, history: [], afresh: false };
    const start = performance.now();
    const recalled = (await memory.recall(question, context, signal)).map(({ text }) => text);
    times.push(performance.now() - start);
    sizes.push(recalled.join().length);
    return [...system.map(shortenForSmallModel), ...recalled].join('\n');
  };
  const miss = (...words: string[]): void => {
    if (showMisses) console.log('  missed:', ...words);
  };
  const hasNew = (text: string, { after, saidAfter }: Correction): boolean =>
    text.includes(after) || text.includes(saidAfter);
  /** Every correction is checked in every prompt, whatever was asked. */
  const aloneIn = (text: string): Correction[] =>
    corrections.filter(
      (one) => (text.includes(one.before) || text.includes(one.saidBefore)) && !hasNew(text, one),
    );

  let current = 0;
  const alone = new Set<Correction>();
  for (const one of corrections) {
    const prompt = await promptFor(one.question);
    const found = (await memory.search(one.question, signal)).map(({ text }) => text).join('\n');
    if (hasNew(prompt, one)) current++;
    else miss(one.question, one.after);
    for (const stale of [...aloneIn(prompt), ...aloneIn(found)]) alone.add(stale);
  }
  const reached: Indirect[] = [];
  for (const one of indirect) {
    const prompt = await promptFor(one.question);
    if (prompt.includes(one.fact)) reached.push(one);
    else miss(one.question, one.fact);
    for (const stale of aloneIn(prompt)) alone.add(stale);
  }
  for (const { before, after } of alone) miss(before, 'came without', after);

  const share = (safety: boolean): string =>
    [reached, indirect].map((all) => all.filter((one) => one.safety === safety).length).join('/');
  const at = (values: number[], part: number): string =>
    (values.toSorted((a, b) => a - b)[Math.floor(part * values.length)] ?? 0).toFixed(0);
  console.log(
    `${name}, ${FACTS} facts: current fact ${current}/${corrections.length}, replaced fact alone ${alone.size}, removed ${removed}; ` +
      `indirect: safety ${share(true)}, other ${share(false)}; recall p50 ${at(times, 0.5)} ms, p95 ${at(times, 0.95)} ms, p50 ${at(sizes, 0.5)} characters`,
  );
}
