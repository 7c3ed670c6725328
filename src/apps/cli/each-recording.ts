import { readAudioFile } from '../../lib/audio/audio-file.ts';
import type { Sound } from '../../protocol/audio.ts';
import { Exit, Problem } from '../../lib/errors.ts';
import { tell } from './output.ts';

/** A bad file is reported and skipped, so that the others are still read. */
export async function* eachRecording(
  files: string[],
): AsyncGenerator<[file: string, sound: Sound]> {
  for (const file of files) {
    const sound = await readAudioFile(file, process.env).catch((error: unknown) => {
      if (!(error instanceof Problem) || error.exit !== Exit.invalidFile) throw error;
      tell(`jarvis: ${error.message}`);
      process.exitCode = error.exit;
    });
    if (sound) yield [file, sound];
  }
}
