import { readWav } from '../../audio/wav.ts';
import { Exit, Problem } from '../../system/errors.ts';
import { localMaster } from '../local-master.ts';
import { print, printJson, tell, type Format } from '../output.ts';

export async function transcribe(files: string[], { json }: Format): Promise<void> {
  using master = await localMaster();
  for (const file of files) {
    try {
      const text = await master.transcribe(await readWav(file));
      if (json) printJson({ file, text });
      else print(files.length > 1 ? `${file}: ${text}` : text);
    } catch (error) {
      // One bad file doesn't cost the user the others.
      if (!(error instanceof Problem) || error.exit !== Exit.invalidFile) throw error;
      tell(`jarvis: ${error.message}`);
      process.exitCode = error.exit;
    }
  }
}
