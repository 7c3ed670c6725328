import { serveJob } from '../../src/skills/job-api.ts';
import { readLibrary, type Gaps, type Sources } from './library.ts';
import { search, type Found } from './search.ts';

export async function searchMusic(input: {
  sources: Sources;
  query: string;
}): Promise<{ found: Found; size: number; gaps: Gaps }> {
  const { library, gaps } = await readLibrary(input.sources);
  return { found: search(library, input.query), size: library.tracks.length, gaps };
}

await serveJob(searchMusic);
