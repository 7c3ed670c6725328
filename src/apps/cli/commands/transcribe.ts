import { eachRecording } from '../each-recording.ts';
import { localMaster } from '../local-master.ts';
import { print, printJson, type Format } from '../output.ts';

export async function transcribe(files: string[], { json }: Format): Promise<void> {
  using master = await localMaster();
  for await (const [file, sound] of eachRecording(files)) {
    const text = await master.transcribe(sound);
    if (json) printJson({ file, text });
    else print(files.length > 1 ? `${file}: ${text}` : text);
  }
}
