import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { readRecording, type Block } from '../../../lib/audio/audio-file.ts';
import {
  clockTime,
  formatTranscript,
  textOf,
  TRANSCRIPT_FORMATS,
  type TimedWord,
  type TranscriptFormat,
} from '../../../lib/audio/transcript.ts';
import { Exit, Problem, unlessMissing } from '../../../lib/errors.ts';
import { Programs } from '../../../lib/processes/programs.ts';
import type { Master } from '../../../master/master.ts';
import type { Progress } from '../../../master/stt/recording.ts';
import { UnclearSpeech } from '../../../master/stt/unclear.ts';
import { localMaster } from '../local-master.ts';
import { outputFile } from '../output-file.ts';
import { printJson, showProgress, tell, write, type Format } from '../output.ts';
import { eraseStatusLine, showStatusLine } from '../status-line.ts';

export interface TranscribeOptions extends Format {
  format?: TranscriptFormat;
  out?: string;
}

/** A shorter recording is done before a bar would tell anything. */
const SECONDS_WITH_NO_BAR = 60;

export async function transcribe(files: string[], options: TranscribeOptions): Promise<void> {
  const { json, out } = options;
  const format =
    options.format ??
    TRANSCRIPT_FORMATS.find((name) => extname(out ?? '').toLowerCase() === `.${name}`) ??
    'text';
  if (json && format !== 'text')
    throw new Problem(`Give --json or the format ${format}, and not both.`, Exit.usage);
  if (files.length > 1 && (out !== undefined || format !== 'text'))
    throw new Problem(
      'Subtitles and --out are for one recording. Run the command for each.',
      Exit.usage,
    );
  if (out !== undefined) await refuseToReplaceRecording(out, files);
  const save = out === undefined ? undefined : await outputFile(out);

  using master = await localMaster();
  let fetching: Promise<void> | undefined;
  for (const file of files) {
    const words = await wordsIn(file, master, () => (fetching ??= master.fetchBestRecogniser()));
    // An earlier transcript is not replaced by the empty one of a failure.
    if (!words || (save && process.exitCode)) continue;
    const result = { file, text: textOf(words) };
    if (save)
      await save(
        Buffer.from(json ? `${JSON.stringify(result)}\n` : formatTranscript(words, format)),
      );
    else if (json) printJson(result);
    else write((files.length > 1 ? `${file}: ` : '') + formatTranscript(words, format));
  }
}

async function refuseToReplaceRecording(out: string, [file = '']: string[]): Promise<void> {
  const [target, source] = await Promise.all(
    [out, file].map((path) => stat(path).catch(unlessMissing)),
  );
  if (target && target.ino === source?.ino && target.dev === source.dev)
    throw new Problem(`${out} is the recording itself. Name another file to write.`, Exit.usage);
}

/** A bad file is reported and gives nothing, so that the others are still read. */
async function wordsIn(
  file: string,
  master: Master,
  fetchModel: () => Promise<void>,
): Promise<TimedWord[] | undefined> {
  async function* blocks(): AsyncGenerator<Block> {
    for await (const block of readRecording(file, new Programs(process.env))) {
      // A mistyped name is refused before any download.
      await fetchModel();
      yield block;
    }
  }
  let length = 0;
  const onProgress = ({ seconds, totalSeconds }: Progress): void => {
    length = totalSeconds ?? seconds;
    if (length <= SECONDS_WITH_NO_BAR) return;
    if (totalSeconds === undefined) showStatusLine(`${file}: ${clockTime(seconds)} done`);
    else showProgress(file, Math.min(0.99, seconds / length), clockTime(length));
  };
  try {
    const words = await master.transcribeRecording(blocks(), { onProgress });
    eraseStatusLine();
    if (length > SECONDS_WITH_NO_BAR) showProgress(file, 1, clockTime(length));
    return words;
  } catch (error) {
    if (error instanceof UnclearSpeech) {
      tell(`jarvis: ${file}: ${error.message}`);
      process.exitCode ??= Exit.failed;
      return [];
    }
    if (!(error instanceof Problem) || error.exit !== Exit.invalidFile) throw error;
    tell(`jarvis: ${error.message}`);
    process.exitCode = error.exit;
    return undefined;
  }
}
