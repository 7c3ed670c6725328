// Runs with two small disks of its own. For each point it prints a line of JSON, with what was wrong if anything was.
import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { openJarvis } from './one-call.ts';
import { seeded } from './size.ts';

const [home, other, points] = process.argv.slice(2);
const disks = [home, other];
for (const disk of disks) execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=12m', 'small', disk]);

const lines = (word) => Array.from({ length: 4000 }, (_, at) => `${word} ${at}\n`).join('');
const write = (path, content) => ['write_file', { path, content }];
const CHANGES = {
  'a new file in new folders': write('~/new/deep/a.txt', lines('new')),
  'an overwrite': write('~/plain.txt', lines('newer')),
  'an overwrite of a file with two names': write('~/linked.txt', lines('newer')),
  'a fact': ['remember', { text: 'Likes jam.' }],
  'a move over a file': ['move_file', { from: '~/plain.txt', to: '~/linked.txt' }],
  'a move of a folder to another disk': ['move_file', { from: '~/folder', to: `${other}/in/` }],
  'a move over a file on another disk': [
    'move_file',
    { from: '~/plain.txt', to: `${other}/far.txt` },
  ],
  'a copy of a folder': ['copy_file', { from: '~/folder', to: '~/copies/' }],
  'a delete': ['delete_file', { path: '~/folder' }],
  'a delete on another disk': ['delete_file', { path: `${other}/far.txt` }],
  'a reminder': ['set_reminder', { text: 'Bins', when: 'in 2 days' }],
};
const EARLIER = write('~/earlier.txt', 'Undo must not reach this by mistake.');
const SCENES = Object.entries(CHANGES).flatMap(([name, call]) => [
  { name, first: [EARLIER], call },
  { name: `undo of ${name}`, first: [EARLIER, call], call: ['undo'] },
]);

async function setUp({ first }) {
  for (const disk of disks) {
    execFileSync('chmod', ['-R', 'u+w', disk]);
    for (const name of readdirSync(disk)) rmSync(join(disk, name), { recursive: true });
  }
  const many = Array.from({ length: 40 }, (_, at) => `folder/${at % 2 ? 'locked/' : ''}${at}.txt`);
  for (const path of [
    ...['plain.txt', 'linked.txt', ...many].map((name) => join(home, name)),
    `${other}/far.txt`,
  ]) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, path.includes('/folder/') ? path : lines(path.slice(-9)));
  }
  linkSync(`${home}/linked.txt`, `${home}/twin.txt`);
  chmodSync(`${home}/folder/locked`, 0o555);
  await using jarvis = await openJarvis(home);
  for (const call of first)
    if ((await jarvis.call(call)) !== 'ok') throw new Error(`${call[0]} failed.`);
}

/** All that a user could see, and any temporary file. */
function look(jarvis) {
  const entries = disks.flatMap((disk) =>
    readdirSync(disk, { recursive: true }).map((name) => join(disk, name)),
  );
  const seen = entries.flatMap((path) => {
    const isOwn =
      /\/\.(local|config|cache)(\/|$)/.test(path) &&
      !/\/Trash\/\w+\/|\/MEMORY\.md$|\.tmp$/.test(path);
    if (isOwn) return path.includes('/undo-copies/') ? 'an undo copy' : [];
    const isCompared = lstatSync(path).isFile() && !path.endsWith('.trashinfo');
    return `${path} ${isCompared ? createHash('md5').update(readFileSync(path)).digest('hex') : ''}`;
  });
  return [...seen, ...jarvis.timers()].sort();
}

/** What a restart finds, and what undo then makes of it. */
async function restart() {
  for (const disk of disks) rmSync(`${disk}/filler`, { force: true });
  await using jarvis = await openJarvis(home);
  const found = look(jarvis);
  await jarvis.call(['undo']);
  return { found, undone: look(jarvis) };
}

async function play(scene, fault) {
  // It loads its code while the scene is being set.
  const victim = spawn(process.execPath, [join(import.meta.dirname, 'victim.ts')], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await setUp(scene);
  victim.stdin.end(JSON.stringify({ home, disks, call: scene.call, ...fault }));
  const [said] = await Promise.all([
    text(victim.stdout),
    new Promise((done) => victim.on('exit', done)),
  ]);
  return { ...(said ? JSON.parse(said) : { status: 'killed' }), state: await restart() };
}

/** The two states that are right, from a run with no call and from one with no fault. */
async function learn(scene) {
  await setUp(scene);
  const before = await restart();
  const { status, changes, state: after } = await play(scene, {});
  if (status !== 'ok' || isDeepStrictEqual(before, after))
    throw new Error(`${scene.name} doesn't work.`);
  return { before, after, changes };
}

const random = seeded();
const known = new Map();
for (let point = 0, kills = 0; kills < Number(points); point++) {
  const scene = SCENES[point % SCENES.length];
  const { before, after, changes } =
    known.get(scene) ?? known.set(scene, await learn(scene)).get(scene);
  // The last few changes only store the turn's words.
  const killAt = Math.floor(random() * (changes - 2));
  const faults = [{ killAt }];
  if (random() < 0.3) {
    const fillAt = Math.floor(random() * killAt);
    faults.splice(0, 1, { fillAt, killAt }, { fillAt });
  }
  for (const fault of faults) {
    const { status, state } = await play(scene, fault);
    // On a full disk, the call may end before it gets that far.
    if (status === 'killed') kills++;
    const outcome = isDeepStrictEqual(state, before)
      ? 'before'
      : isDeepStrictEqual(state, after)
        ? 'after'
        : 'neither';
    const isRight =
      outcome !== 'neither' && (status === 'killed' || (status === 'ok') === (outcome === 'after'));
    const strange = [...state.found, ...state.undone].filter(
      (entry) =>
        ![before, after].some(({ found, undone }) => [...found, ...undone].includes(entry)),
    );
    console.log(
      JSON.stringify({
        scene: scene.name,
        ...fault,
        status,
        outcome,
        ...(!isRight && { strange }),
      }),
    );
  }
}
