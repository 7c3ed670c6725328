// Times a request for music in a made-up library, the first time and then from the cache. Jarvis must be built first.
// Usage: node bench/music.ts [TRACKS]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import type { chooseMusic } from '../skills/music/choose.job.ts';
import { offload } from '../src/lib/processes/offload.ts';

const JOB = new URL('../dist/skills/music/choose.job.js', import.meta.url);
const size = Number(process.argv[2] ?? 20_000);
const folder = mkdtempSync(join(tmpdir(), 'jarvis-music-'));
const sources = { folders: [join(folder, 'Music')], secrets: [], cache: join(folder, 'cache') };

/** Each file is a copy of this, with its own numbers written over the places that are kept for them. */
const TAGS = ['title=The Song TTTTTT', 'album=Album LLLLLL', 'artist=Band AAAAAA', 'genre=Jazz'];
const sample = execFileSync('ffmpeg', [
  ...['-v', 'error', '-f', 'lavfi', '-i', 'sine=duration=0.5:sample_rate=8000'],
  ...TAGS.flatMap((tag) => ['-metadata', tag]),
  ...['-f', 'mp3', '-'],
]).toString('latin1');

try {
  for (let track = 0; track < size; track++) {
    const numberOf = (every: number): string => String(Math.floor(track / every)).padStart(6, '0');
    const path = join(folder, 'Music', numberOf(40), numberOf(10), `${track}.mp3`);
    const content = sample
      .replace('TTTTTT', numberOf(1))
      .replace('LLLLLL', numberOf(10))
      .replace('AAAAAA', numberOf(40));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, 'latin1');
  }
  for (const query of ['jazz', 'jazz', 'song 000123 by band 000003', 'what is not there at all']) {
    const delays = monitorEventLoopDelay({ resolution: 1 });
    const [start, cpu] = [performance.now(), process.cpuUsage()];
    delays.enable();
    const input = { sources, wish: { query } };
    const { choice, gaps } = await offload<typeof chooseMusic>(
      JOB,
      input,
      AbortSignal.timeout(600_000),
    );
    delays.disable();
    const { user, system } = process.cpuUsage(cpu);
    console.log(
      `"${query}": ${choice.found} in ${Math.round(performance.now() - start)} ms, with ${Math.round((user + system) / 1000)} ms of processor time.`,
      `The main thread stalled for ${Math.round(delays.max / 1e6)} ms, and ${gaps.unread} files are unread.`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
