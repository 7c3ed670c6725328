import { expect, test } from 'vitest';
import { modelInUse } from '../../src/apps/cli/model-in-use.ts';
import { CONFIG } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { says, serveChat } from '../support/loopback.ts';
import { one, SCHEDULE } from '../support/schedules.ts';

const REMOVED = /you chose, \w+, is no longer in your settings, so the default, claude, takes/;
const PROJECT = { [SCHEDULE]: one(), 'app/.kaizen/blueprints/tidy.md': 'Tidy up.' };

/** The user has chosen a model on this machine, and Claude is the default. */
async function withChosen(name = 'box') {
  const server = await serveChat([says('From the box.')]);
  const config = `models: {${name}: {provider: vllm, url: "${server.url}"}}`;
  const jarvis = await startJarvis({ files: { [CONFIG]: config, ...PROJECT } });
  await jarvis.direct('switch_model', { name });
  return { ...jarvis, config };
}

const doctor = ({ places, master, settings }) => modelInUse(places, master.models, settings);

test.each(['box', 'openai'])(
  'when the chosen model %s is removed, the default answers and says why, once',
  async (name) => {
    const { ask, home, restart, parts } = await withChosen(name);
    await restart(() => home.write(CONFIG, ''));

    const first = await ask('hi', 'Hello.');
    expect(first).toMatchObject({ outcome: 'done', model: 'claude' });
    expect(first.reply).toMatch(REMOVED);
    expect(first.spoken.join(' ')).toMatch(/in the cloud.*over the internet\. Hello\.$/);

    await restart();
    expect((await ask('hi', 'Again.')).reply).toBe('Again.');
    expect(await doctor(parts())).toEqual({
      name: 'claude',
      missing: [expect.stringMatching(REMOVED)],
    });
  },
);

test('a model that is put back answers again, and a second removal is told too', async () => {
  const { ask, home, config } = await withChosen();
  home.write(CONFIG, '');
  await ask('hi', 'Hello.');
  home.write(CONFIG, config);
  expect((await ask('hi')).reply).toBe('From the box.');
  home.write(CONFIG, '');
  expect((await ask('hi', 'Hello.')).reply).toMatch(REMOVED);
});

test('Local only refuses the default, and the user is still told when data starts to leave', async () => {
  const { ask, home, restart, claude } = await withChosen();
  await restart(() => {
    home.write(CONFIG, 'residency_floor: machine');
    // The scripted Claude is on this machine, so Local only would let it answer.
    delete home.env.ANTHROPIC_BASE_URL;
  });
  const refused = await ask('hi');
  expect(refused).toMatchObject({
    outcome: 'failed',
    error: expect.stringContaining('Local only'),
  });
  expect(refused.reply).toMatch(REMOVED);
  expect(refused.reply).not.toContain('now go over the internet');

  await restart(() => {
    home.write(CONFIG, '');
    Object.assign(home.env, claude.env);
  });
  expect((await ask('hi', 'Hello.')).reply).toContain('now go over the internet');
});

test('a choice that the released version stored gives way too', async () => {
  const { ask, parts } = await startJarvis();
  parts().facts.set('model', '{"name":"box","instead":"claude"}');
  expect((await ask('hi', 'Hello.')).reply).toMatch(REMOVED);
});

test('a routine runs on the default, and its result says why', async () => {
  const { home, claude, parts } = await withChosen();
  home.write(CONFIG, 'projects: [~/app]');
  claude.add('Tidied.');
  const { outcome, reply } = await parts().routines.run({ folder: home.path('app'), name: 'tidy' });
  expect([outcome, reply]).toEqual(['done', expect.stringMatching(REMOVED)]);
});

test("an executor whose server was removed isn't sent to OpenAI in its place", async () => {
  const { parts } = await startJarvis({
    files: {
      '.config/jarvis/manifests/box.yaml': `apiVersion: numinance.dev/v1
kind: ExecutorManifest
metadata: { name: box, scope: SCOPE_ORG }
spec:
  provider: org.jarvis/openai
  capabilities: [EXECUTOR_CAPABILITY_FILESYSTEM_READ]
  models: [{ id: box, max_context: 32768 }]
  cost_class: EXECUTOR_COST_CLASS_LOW`,
    },
  });
  const { rows } = await parts().query({ type: 'privacy' });
  expect(rows.filter(({ what }) => what === 'executor')).toEqual([]);
  expect((await doctor(parts())).missing).toEqual([expect.stringContaining('box is not under')]);
});
