// How quickly documents that LibreOffice wrote are read and searched, and how long the daemon stalls meanwhile.
// Usage: npm run bench:documents [-- TIMES...]. With TIMES of 1 and 10, it shows how the cost grows with the input.
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { assemble } from '../src/apps/daemon/assemble.ts';
import { attempt } from '../src/lib/errors.ts';
import type { Environment } from '../src/lib/places.ts';
import { listProcesses } from '../src/lib/processes/processes.ts';
import { convert } from '../test/support/libreoffice.ts';
import { scratchHome, writeFiles } from './scratch.ts';

const [PAGES, ROWS, DOCUMENTS] = [200, 50_000, 2000];
const WORDS =
  'the roof of our house was mended in März and its bill came to far more than we had planned for'.split(
    ' ',
  );

let seed = 1;
const sentence = (length: number): string =>
  Array.from({ length }, () => WORDS[(seed = (seed * 48_271) % 2_147_483_647) % WORDS.length]).join(
    ' ',
  );
const lines = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join('\n');
const pages = (count: number): string =>
  lines(count, (at) => `${at > 0 ? '\f' : ''}${lines(45, () => sentence(14))}`);
const rows = (count: number): string =>
  lines(
    count,
    (at) =>
      `${at + 1},Customer ${at},2024-03-${10 + (at % 19)},${at % 977}.25,${sentence(3)},${at % 7}`,
  );

const env: Environment = {
  ...scratchHome({}),
  XDG_CACHE_HOME: undefined,
  XDG_CONFIG_HOME: undefined,
};
const home = env.HOME ?? '';
const jarvis = await assemble({ role: 'terminal', env });
let reply = '';
jarvis.assistant.events.subscribe((event) => {
  if ('reply' in event) reply = event.reply;
});

/** Gives the processor time so far and the peak memory of each of this process's children. */
function children(): [number, { ms: number; megabytes: number }][] {
  return listProcesses().flatMap(({ pid, parent }) => {
    const read = (name: string): string =>
      attempt(() => readFileSync(`/proc/${pid}/${name}`, 'utf8')) ?? '';
    const peak = parent === process.pid ? /VmHWM:\s*(\d+)/.exec(read('status')) : null;
    if (!peak) return [];
    const [user = 0, system = 0] =
      read('stat').split(') ')[1]?.split(' ').slice(11, 13).map(Number) ?? [];
    return [[pid, { ms: (user + system) * 10, megabytes: Number(peak[1]) / 1000 }]];
  });
}

function threadMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

async function measure(what: string, name: string, input: Record<string, unknown>): Promise<void> {
  // A reader that is waiting for more work is ended, so that its start is counted too.
  for (const [pid] of children()) process.kill(pid);
  await sleep(1000);
  const readers = new Map<number, { ms: number; megabytes: number }>();
  const look = (): void => {
    for (const [pid, use] of children()) readers.set(pid, use);
  };
  const watch = setInterval(look, 250);
  // On a busy machine the daemon also waits for a core, so its own work between two ticks is measured too.
  let [worked, longestWork] = [threadMs(), 0];
  const tick = setInterval(() => {
    longestWork = Math.max(longestWork, threadMs() - worked);
    worked = threadMs();
  }, 5);
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  stalls.enable();
  jarvis.assistant.ask({ text: name, call: { name, input } }, 'cli');
  await jarvis.assistant.drained();
  const [ms, { user, system }] = [performance.now() - start, process.cpuUsage(cpu)];
  stalls.disable();
  clearInterval(watch);
  clearInterval(tick);
  look();
  const used = [...readers.values()];
  const cpuMs = used.reduce((sum, one) => sum + one.ms, (user + system) / 1000);
  const figures = [
    ms,
    cpuMs,
    stalls.max / 1e6,
    longestWork,
    Math.max(0, ...used.map(({ megabytes }) => megabytes)),
  ];
  console.log(
    `| ${what} | ${figures.map(Math.round).join(' | ')} | ${reply.slice(0, 40).replace(/[\s|]+/g, ' ')} |`,
  );
}

console.log(
  "| Call | ms | Processor ms | Longest stall, ms | Of that, work | Reader's MB | Reply |\n|---|---|---|---|---|---|---|",
);
for (const times of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1]) {
  const folder = join(home, `x${times}`);
  const at = (name: string): string => join(folder, name);
  const [lastPage, lastRow, count] = [PAGES * times, ROWS * times, DOCUMENTS * times];
  writeFiles(folder, {
    'long.txt': pages(lastPage),
    'long.csv': rows(lastRow),
    'short.txt': pages(3),
    'short.csv': rows(100),
    'wanted.txt': 'pelican',
  });
  await convert(folder, 'pdf', at('long.txt'), at('short.txt'));
  await convert(folder, 'docx', at('short.txt'), at('wanted.txt'));
  await convert(folder, 'odt', at('short.txt'));
  for (const ending of ['xlsx', 'ods'])
    await convert(folder, ending, at('long.csv'), at('short.csv'));

  await measure('A short text file', 'read_file', { path: at('wanted.txt') });
  await measure(`CSV of ${lastRow} rows, the start`, 'read_file', { path: at('long.csv') });
  const path = at('long.pdf');
  await measure(`PDF of ${lastPage} pages, the start`, 'read_file', { path });
  await measure('its last page', 'read_file', { path, pages: lastPage });
  await measure('all of it, to an offset at its end', 'read_file', { path, offset: 1e9 });
  for (const path of [at('long.xlsx'), at('long.ods')]) {
    await measure(`${extname(path)} of ${lastRow} rows, the start`, 'read_file', { path });
    await measure('its last rows', 'read_file', { path, range: `${lastRow - 99}:${lastRow}` });
    await measure('all of it, to an offset at its end', 'read_file', { path, offset: 1e9 });
  }

  mkdirSync(at('many'));
  copyFileSync(at('wanted.docx'), at('many/wanted.docx'));
  const endings = ['pdf', 'docx', 'odt', 'xlsx', 'ods'];
  for (let number = 1; number < count; number++) {
    const ending = endings[number % endings.length] ?? '';
    copyFileSync(at(`short.${ending}`), at(`many/${number}.${ending}`));
  }
  const search = { query: 'pelican', path: at('many') };
  // A search that finds nothing says whether it stopped early.
  do
    await measure(`Search ${count} documents, filling the cache`, 'search_files', {
      ...search,
      query: 'walrus',
    });
  while (reply.includes('stopped early'));
  await measure('from the cache', 'search_files', search);
  await measure('for a word that all of them have', 'search_files', { ...search, query: 'roof' });
}
await jarvis.close();
