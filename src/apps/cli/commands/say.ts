import { checkText } from '../../../assistant/check-request.ts';
import { RemoteJarvis } from '../../daemon/dbus-client.ts';
import { playWav } from '../../../platform/sound/player.ts';
import { Exit, Problem } from '../../../lib/errors.ts';
import { sentencesOf } from '../../../assistant/reply/sentences.ts';
import { localMaster, Recording } from '../local-master.ts';
import { outputFile } from '../output-file.ts';

export async function say(text: string, { out }: { out?: string }): Promise<void> {
  checkText(text);
  const sentences = sentencesOf(text);
  if (sentences.length === 0) throw new Problem('The text has no words to speak.', Exit.usage);
  if (out === undefined && (await saidByApp(text))) return;

  const deliver = out === undefined ? playWav : await outputFile(out);
  using master = await localMaster();
  const recording = new Recording(master);
  for (const sentence of sentences) recording.say(sentence);
  await deliver(await recording.wav());
}

/** The running app is tried first, since it has its voice loaded and can stop the speech like any other. */
async function saidByApp(text: string): Promise<boolean> {
  try {
    using remote = await RemoteJarvis.connect();
    await remote.command('Say', text);
    return true;
  } catch {
    return false;
  }
}
