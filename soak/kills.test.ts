import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { quitWhateverRuns, RITUAL_OVER } from '../e2e/support/app.ts';
import { environmentOf, listProcesses } from '../src/lib/processes/processes.ts';
import { startBus } from '../test/support/bus.ts';
import { call, startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, makeHome, WORKSPACE } from '../test/support/home.ts';
import { childrenOf, parentOf } from '../test/support/processes.ts';
import { utter } from '../test/support/speech.ts';
import { connect, isResult } from './support/client.ts';
import { LONG, report, seeded } from './support/size.ts';

const POINTS = LONG ? Number(process.env.POINTS ?? 100) : 1;
/** About as many as the turn sends. */
const SIGNALS = 26;

const desktop = useDesktop();
const workersOf = (daemon) => childrenOf(daemon, 'worker.js');

function kill(pids) {
  for (const pid of pids) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // A worker may just have been put to rest.
    }
  }
}

function read(home, sql) {
  const db = new Database(home.places.database, { readonly: true });
  try {
    return db.prepare(sql).pluck().all().join('\n');
  } finally {
    db.close();
  }
}

test('after kill -9 at any point of a spoken turn, Jarvis is back with all that it acknowledged', async () => {
  const claude = await startClaude();
  const home = makeHome(
    {
      ...RITUAL_OVER,
      [CONFIG]: 'follow_up: false\nmodel: c\nmodels: {c: {provider: claude, context: 30000}}',
    },
    { ...claude.env, ...desktop.env },
  );
  let calls;
  claude.always((body) => {
    const reply = calls && !isResult(body) ? { calls } : 'It is done.';
    calls = undefined;
    return reply;
  });
  const [speech, client, random] = [
    await utter('Please do my chores.'),
    await connect(desktop),
    seeded(),
  ];
  onTestFinished(() => quitWhateverRuns(desktop));
  home.spawn([]);
  await desktop.bus.reaches('idle');

  const victims = {
    workers: workersOf,
    daemon: (daemon) => [daemon],
    shell: async (daemon) => [await parentOf(daemon)],
  };
  const kept = {
    remember: (name) => expect(home.read(`${WORKSPACE}/MEMORY.md`) + notes()).toContain(`${name}.`),
    write_file: (name) => expect(home.read(`${WORKSPACE}/${name}.txt`)).toBe(name),
    run_command: (name) => expect(ledger()).toContain(name),
  };
  const notes = () =>
    home
      .list(`${WORKSPACE}/memory`)
      .filter((name) => name.endsWith('.md'))
      .map((name) => home.read(`${WORKSPACE}/memory/${name}`))
      .join();
  const ledger = () => (home.has('ledger') ? home.read('ledger').trim().split('\n') : []);
  const acknowledged = [];

  for (let point = 0; point < POINTS; point++) {
    for (const [victim, find] of Object.entries(victims)) {
      const name = `${victim}${point}`;
      const [signal, delayMs] = [1 + Math.floor(random() * SIGNALS), 1500 * random() ** 4];
      const daemon = await desktop.bus.owner();
      calls = [
        call('remember', { text: `A chore is called ${name}.` }),
        call('start_timer', { duration: '10 hours', name }),
        call('write_file', { path: `${name}.txt`, content: name }),
        call('run_command', { command: `echo ${name} >> ~/ledger` }),
      ];
      const [reached, over] = [Promise.withResolvers(), new AbortController()];
      let [seen, pids] = [0, await find(daemon)];
      const off = client.on((member, _, tool, status) => {
        if (member === 'ToolFinished' && status === 'ok') acknowledged.push({ name, tool });
        if (member === 'ConfirmationRequested') void allow(over.signal);
        // The recogniser and the embedder start on demand.
        if (member === 'TurnStarted') void Promise.try(find, daemon).then((now) => (pids = now));
        if (++seen === signal || tool?.State?.value === 'idle') reached.resolve();
      });
      await client.call('Listen');
      const speaking = listening().then(() => desktop.speak(speech));
      await reached.promise.then(() => sleep(delayMs));
      kill(pids);
      await speaking;
      if (victim !== 'workers')
        await expect
          .poll(async () => ((await desktop.bus.owner()) ?? daemon) !== daemon, {
            message: `back after ${name}`,
          })
          .toBe(true);
      await desktop.bus.reaches('idle');
      over.abort();
      off();
      calls = undefined;

      expect(await client.ask('Are you there?'), name).toEqual({
        outcome: 'done',
        reply: 'It is done.',
      });
      expect(read(home, 'PRAGMA integrity_check'), name).toBe('ok');
      expect(ledger()).toEqual([...new Set(ledger())]);
      for (const done of acknowledged) kept[done.tool]?.(done.name);
      if (acknowledged.some((done) => done.name === name && done.tool === 'start_timer'))
        expect(read(home, 'SELECT entry FROM timers')).toContain(`"${name}"`);
      // Only so many may be set.
      if (point % 20 === 19) await client.ask('cancel all timers');
    }
  }
  expect(acknowledged).not.toEqual([]);
  await quitWhateverRuns(desktop);
  const strays = () =>
    listProcesses().filter(({ pid }) => environmentOf(pid)?.includes(`HOME=${home.dir}`));
  await expect.poll(strays).toEqual([]);
  await expect.poll(() => desktop.tool('pactl', 'list', 'clients')).not.toContain('electron');
  report(
    `${3 * POINTS} kills: ${acknowledged.length} acknowledged calls kept, and ${ledger().length} commands ran, none twice`,
  );
});

/** A killed Jarvis never opens the microphone, so this gives up. */
async function listening() {
  for (let tries = 0; tries < 40; tries++) {
    if ((await desktop.tool('pactl', 'list', 'source-outputs')).includes('electron')) break;
    await sleep(50);
  }
  await sleep(300);
}

/** Allow wakes only once no key has been pressed for a moment. */
async function allow(signal) {
  do {
    await sleep(1000);
    if (!signal.aborted) await desktop.press('alt+a');
  } while (!signal.aborted && (await desktop.bus.state()) === 'confirming');
}

test("after kill -9 of the embedded model's worker, the turn goes on or says why, and the next works", async () => {
  const bus = await startBus();
  const config = 'model: smollm2-135m\nlimits: {reply_tokens: 8, steps: 2}';
  const home = makeHome({ ...RITUAL_OVER, [CONFIG]: config }, bus.env);
  const { child } = home.spawn(['daemon']);
  const [client, random] = [await connect(bus), seeded()];
  await bus.reaches('idle');
  let told = 0;
  for (let point = 0; point < POINTS; point++) {
    const asking = client.ask('Say hello.');
    await expect.poll(() => workersOf(child.pid)).not.toEqual([]);
    await sleep(1500 * random() ** 2);
    kill(await workersOf(child.pid));
    const { outcome, reply } = await asking;
    if (outcome === 'failed') {
      expect(reply).toContain('stopped unexpectedly');
      told++;
    }
    expect((await client.ask('Say hello again.')).outcome).toMatch(/done|budget/);
    await home.ask('--new', 'what time is it');
  }
  report(`${POINTS} kills of the language model: ${told} turns said so, and the others went on`);
});
