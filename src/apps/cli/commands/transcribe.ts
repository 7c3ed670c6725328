import { Exit } from '../../../lib/errors.ts';
import { UnclearSpeech } from '../../../master/stt/unclear.ts';
import { eachRecording } from '../each-recording.ts';
import { localMaster } from '../local-master.ts';
import { print, printJson, tell, type Format } from '../output.ts';

export async function transcribe(files: string[], { json }: Format): Promise<void> {
  using master = await localMaster();
  let fetching: Promise<void> | undefined;
  for await (const [file, sound] of eachRecording(files)) {
    // A mistyped name is refused before any download.
    await (fetching ??= master.fetchBestRecogniser());
    const text = await master.transcribe(sound).catch((error: unknown) => {
      if (!(error instanceof UnclearSpeech)) throw error;
      tell(`jarvis: ${file}: ${error.message}`);
      process.exitCode ??= Exit.failed;
      return '';
    });
    if (json) printJson({ file, text });
    else print(files.length > 1 ? `${file}: ${text}` : text);
  }
}
