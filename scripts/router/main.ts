// Trains the learned router on the skills' phrases, and writes assets/router.json. Jarvis must be built first.
// With --check [FILTER], it trains nothing, and lists the phrases that their own intent would refuse.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { NONE } from '../../src/assistant/routing/classifier.ts';
import { isForTheModel } from '../../src/assistant/routing/for-the-model.ts';
import { mayBe } from '../../src/assistant/routing/learned.ts';
import { placesOf } from '../../src/lib/places.ts';
import { systemClock } from '../../src/services/time/clock.ts';
import { loadDeclarations, openSettings } from '../../src/skills/declarations.ts';
import { embeddingsOf } from './embed.ts';
import { readExamples, ROOT, type Example } from './phrases.ts';
import { train } from './train.ts';

const places = placesOf(process.env);
const skills = await loadDeclarations(places);
const intents = new Map(skills.flatMap((skill) => Object.entries(skill.intents ?? {})));
const examples = readExamples();
const stray = examples.find(({ label }) => label !== NONE && !intents.get(label)?.learned);
if (stray) throw new Error(`${stray.source}: no skill has a learned intent named ${stray.label}.`);

async function refusalOf(example: Example): Promise<string | undefined> {
  const learned = intents.get(example.label)?.learned;
  if (!learned) return undefined;
  if (isForTheModel(example)) return 'it is of a kind that goes to the model';
  if (!mayBe(learned, example)) return 'it has no keyword';
  const now = systemClock(process.env)();
  const context = {
    now,
    settings: openSettings(places, skills),
    applications: () => Promise.resolve([]),
  };
  return (await learned.read(example, context)) ? undefined : 'its slots are refused';
}

async function check(filter: string): Promise<void> {
  const chosen = examples.filter(({ source, label }) => `${source} ${label}`.includes(filter));
  for (const example of chosen) {
    const refusal = await refusalOf(example);
    if (refusal) console.log(`${example.source}: ${example.label}: "${example.text}": ${refusal}`);
  }
  for (const [label, { length }] of Map.groupBy(chosen, (example) => example.label))
    console.log(`${label}: ${length} examples`);
}

async function write(): Promise<void> {
  const embeddings = await embeddingsOf(examples.map(({ words }) => words));
  const embedded = examples.flatMap((example) => {
    const embedding = embeddings.get(example.words);
    return embedding ? { ...example, embedding } : [];
  });
  const weights = train(embedded);
  await writeFile(join(ROOT, 'assets/router.json'), `${JSON.stringify(weights)}\n`);
  console.log(
    `Trained ${weights.labels.length} labels on ${examples.length} examples. Build again to use them.`,
  );
}

const [mode, filter = ''] = process.argv.slice(2);
await (mode === '--check' ? check(filter) : write());
