import { createInterface } from 'node:readline';
import { checkText } from '../../../assistant/check-request.ts';
import { RemoteJarvis } from '../../daemon/dbus-client.ts';
import { playWav } from '../../../platform/sound/player.ts';
import { Exit, Problem } from '../../../lib/errors.ts';
import { sentencesOf } from '../../../assistant/reply/sentences.ts';
import { placesOf } from '../../../lib/places.ts';
import { spellOut } from '../../../lib/spoken/spell-out.ts';
import { loadDeclarations, openSettings } from '../../../skills/declarations.ts';
import { localMaster, Recording } from '../local-master.ts';
import { outputFile } from '../output-file.ts';
import { print } from '../output.ts';

export interface SayOptions {
  out?: string;
  words?: boolean;
}

export async function say(parts: string[], { out, words }: SayOptions): Promise<void> {
  const text = parts.join(' ');
  if (words) await printWords(parts.length > 0 ? text : undefined);
  else if (parts.length > 0) await speak(text, out);
  else throw new Problem('Give the text to speak.', Exit.usage);
}

/** Prints one line for the text, or with no text one for each line of stdin. */
async function printWords(text: string | undefined): Promise<void> {
  if (text !== undefined) checkText(text);
  const places = placesOf(process.env);
  const settings = openSettings(places, await loadDeclarations(places));
  await settings.load();
  const { language } = settings.current;
  for await (const line of text === undefined ? createInterface(process.stdin) : [text]) {
    const sentences = sentencesOf(line).map((sentence) => spellOut(sentence, language));
    print(sentences.join(' '));
  }
}

async function speak(text: string, out: string | undefined): Promise<void> {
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
