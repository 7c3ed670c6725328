// The entry point of a worker: native engines run here, where a crash or a long decode harms nothing.
import {
  jobs,
  ToWorker,
  type FromWorker,
  type Job,
  type JobInput,
  type JobOutput,
} from '../protocol/worker.ts';
import { explain } from '../system/errors.ts';
import { Silero, type VoiceStream } from './engines/silero.ts';
import { Whisper } from './engines/whisper.ts';
import { speechSpans } from './speech-spans.ts';
import { convertWhisper } from './whisper/convert.ts';

/** Keeps the engine that was last asked for. */
function latest<T>(load: (path: string) => Promise<T>): (path: string) => Promise<T> {
  let loaded: { path: string; engine: T } | undefined;
  return async (path) => {
    if (loaded?.path !== path) loaded = { path, engine: await load(path) };
    return loaded.engine;
  };
}

const silero = latest((path) => Silero.load(path));
const whisper = latest((path) => Whisper.load(path));
// Imported late, so that a worker that only listens doesn't hold the phonemiser.
const piper = latest(async (path) => (await import('./engines/piper.ts')).Piper.load(path));
let microphone: VoiceStream | undefined;

const handlers: { [J in Job]: (input: JobInput<J>) => Promise<JobOutput<J>> } = {
  async detectVoice({ model, samples, fresh }) {
    if (fresh || !microphone) microphone = (await silero(model)).stream();
    return microphone(samples);
  },
  async transcribe({ model, voiceModel, samples }) {
    const recogniser = await whisper(model);
    const texts: string[] = [];
    for (const { start, end } of speechSpans(await (await silero(voiceModel)).stream()(samples))) {
      texts.push(await recogniser.transcribe(samples.subarray(start, end), 'en'));
    }
    return texts.join(' ');
  },
  speak: async ({ model, text }) => (await piper(model)).speak(text),
  convertWhisper({ folder }) {
    convertWhisper(folder);
    return Promise.resolve(null);
  },
};

function handle<J extends Job>(job: J, input: unknown): Promise<JobOutput<J>> {
  return handlers[job](jobs[job].input.parse(input) as JobInput<J>);
}

function reply(message: FromWorker): void {
  if (process.connected) process.send?.(message);
}

let queue = Promise.resolve();
process.on('message', (message) => {
  const { id, job, input } = ToWorker.parse(message);
  queue = queue
    .then(() => handle(job, input))
    .then(
      (output) => {
        reply({ type: 'result', id, output });
      },
      (error: unknown) => {
        reply({ type: 'failure', id, message: explain(error) });
      },
    );
});
process.on('disconnect', () => process.exit());
// Ctrl+C in a terminal reaches the whole process group, and it is the parent's to act on.
process.on('SIGINT', () => undefined);
