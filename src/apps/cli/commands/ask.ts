import { readAudioFile } from '../../../lib/audio/audio-file.ts';
import { checkRequest, checkText } from '../../../assistant/check-request.ts';
import type { TurnEvent } from '../../../protocol/events.ts';
import type { TurnRequest } from '../../../protocol/requests.ts';
import { Exit, Problem } from '../../../lib/errors.ts';
import { Connection } from '../connection.ts';
import { interruption } from '../interrupt.ts';
import { printEndedJob } from '../job-text.ts';
import { localMaster, Recording } from '../local-master.ts';
import { outputFile } from '../output-file.ts';
import { printJson, tell, type Format } from '../output.ts';
import type { OnJobEnded } from '../own-jobs.ts';
import { pipedInput } from '../piped-input.ts';
import { Reporter } from '../report.ts';
import { confirmAtTty } from '../terminal-confirm.ts';
import { TurnPrinter } from '../turn-printer.ts';

export interface AskOptions extends Format {
  audio?: string;
  speakTo?: string;
  attach?: string[];
  new?: boolean;
  once?: boolean;
  model?: string;
}

const NEEDS_REQUEST =
  'Give either a text or --audio FILE, or pipe your request in. For example: jarvis ask "What time is it?"';

export async function ask(given: string[], options: AskOptions): Promise<void> {
  // A lone dash is the usual name for stdin.
  const words = given.join() === '-' ? [] : given;
  if (words.length > 0 && options.audio !== undefined) throw new Problem(NEEDS_REQUEST, Exit.usage);
  const sound =
    options.audio === undefined ? undefined : await readAudioFile(options.audio, process.env);
  if (words.length > 0) checkText(words.join(' '));
  const save = options.speakTo === undefined ? undefined : await outputFile(options.speakTo);
  const piped = await pipedInput();
  const isPipedRequest = words.length === 0 && !sound;
  const typed = isPipedRequest ? piped?.trim() : words.join(' ');
  if (typed === undefined) throw new Problem(NEEDS_REQUEST, Exit.usage);

  const signal = interruption();
  const attached =
    options.attach &&
    (await (await import('../attached-files.ts')).readAll(options.attach, signal));
  const reporter = new Reporter();
  // The turn itself reports broken settings, and must be able to do so aloud.
  using master = await localMaster('use defaults silently');
  const text = sound ? await master.transcribe(sound, signal) : typed;
  if (sound) reporter.mark('transcribedMs');

  const recording = save && new Recording(master, signal);
  using printer = options.json ? undefined : new TurnPrinter();
  const onEvent = (event: TurnEvent): void => {
    reporter.add(event);
    if (event.type === 'sentence') recording?.say(event.text);
    if (printer) printer.show(event);
    else if (event.type === 'problem') tell(`jarvis: ${event.message}`);
  };
  await using opened = new AsyncDisposableStack();
  let connection: Connection | undefined;
  if (text === '') tell(`There is no speech in ${String(options.audio)}.`);
  else {
    const request: TurnRequest = {
      text,
      attachment: isPipedRequest ? undefined : piped,
      attached,
      transcribed: sound !== undefined,
      folder: process.cwd(),
      newConversation: options.new,
      once: options.once,
      model: options.model,
    };
    checkRequest(request);
    try {
      const onJobEnded: OnJobEnded = (job, ranHere) => {
        printEndedJob(job, ranHere && !options.json);
      };
      connection = opened.use(await Connection.open(confirmAtTty(), { signal, onJobEnded }));
      await connection.take(request, onEvent, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
      // It was stopped while it waited, and is reported like any turn that was stopped.
      onEvent({
        type: 'turn_finished',
        turn: '',
        outcome: 'cancelled',
        reply: '',
        undoable: false,
      });
    }
  }

  try {
    if (recording && text !== '') await save(await recording.wav());
  } finally {
    if (recording?.firstSoundAt) reporter.mark('firstAudioMs', recording.firstSoundAt);
    reporter.mark('totalMs');
    if (options.json) printJson(reporter.report);
    process.exitCode = reporter.exitCode;
    if (connection && !(await connection.finishJobs(signal))) process.exitCode ||= Exit.failed;
  }
}
