import { serveJob } from '../../src/skills/job-api.ts';
import { choose, type Choice, type Wish } from './choose.ts';
import { readLibrary, type Gaps, type Sources } from './library.ts';

export async function chooseMusic(input: {
  sources: Sources;
  wish: Wish;
}): Promise<{ choice: Choice; size: number; gaps: Gaps }> {
  const { library, gaps } = await readLibrary(input.sources);
  return { choice: choose(library, input.wish), size: library.tracks.length, gaps };
}

await serveJob(chooseMusic);
