import { join } from 'node:path';
import { z } from 'zod';
import {
  clockTime,
  defineTool,
  maskSecrets,
  paragraphsOf,
  type Skill,
} from '../../src/skills/api.ts';
import { keptTranscript } from './kept-transcripts.ts';

/** The turn waits this long, and then the work goes on as a job. */
const WAIT_MS = 20_000;
/** With its note, a part fits in a job's result. */
const PART_LENGTH = 24_000;

const recordings: Skill = ({ paths, jobs, caches, settings, redact, transcribe }) => [
  defineTool({
    name: 'transcribe_recording',
    description:
      'Give the words spoken in a sound or video file, with their times. A long transcript comes a part at a time. Slow work goes on as a job, and is kept for the next call. To sum up a long recording when it is done, give that whole task to start_job.',
    input: z.object({
      path: z.string().min(1).max(4096),
      offset: z.int().min(0).nullish().describe('The character to start at'),
      background: z.boolean().nullish().describe('Make it a job at once'),
    }),
    permission: 'read_only',
    capability: 'read',
    needs: 'ffmpeg, for all but WAV files',
    // Inside a job, the call lasts as long as the longest recording takes on a slow machine.
    timeoutMs: 6 * 3_600_000,
    async prepare(input) {
      const path = await paths.find(input.path);
      const name = paths.show(path);
      const offset = input.offset ?? 0;
      return {
        summary: `Transcribe ${name}`,
        effects: [{ kind: 'read', path }],
        async run(run) {
          const { language, speech_to_text: recogniser } = settings.current;
          const kept = await keptTranscript(join(caches, 'recordings'), path, [
            language,
            recogniser,
          ]);
          const known = await kept.read();
          if (known !== undefined) return { text: partOf(known, offset, name) };

          const isInJob = jobs()
            .list()
            .some(({ turn, state }) => turn === run.turn && state === 'running');
          let isAwaited = !isInJob;
          const result = await jobs().runCommand(
            {
              kind: 'recording',
              task: `Transcribe ${name}`,
              waitMs: isInJob ? Infinity : input.background ? 0 : WAIT_MS,
              async work({ signal, onOutput }) {
                const words = await transcribe(path, {
                  signal,
                  isAwaited: () => isAwaited,
                  onProgress({ seconds, totalSeconds }) {
                    onOutput(
                      `Transcribed ${clockTime(seconds)}${totalSeconds ? ` of ${clockTime(totalSeconds)}` : ''}`,
                    );
                  },
                });
                // Keys are hidden before the text is cut into parts, since half a key has no shape.
                const text = await maskSecrets(redact(paragraphsOf(words)));
                const warning = (await kept.keep(text))
                  ? ''
                  : "[The transcript couldn't be kept, so another call would make it again.]\n";
                return { text: warning + partOf(text, offset, name) };
              },
            },
            run,
          );
          isAwaited = false;
          return result;
        },
      };
    },
  }),
];

/** The note comes first, since the conversation is told only the start of a job's result. */
function partOf(transcript: string, offset: number, name: string): string {
  if (transcript === '') return `No speech was heard in ${name}.`;
  const { length } = transcript;
  if (offset >= length)
    throw new Error(`The transcript has only ${length} characters. Give a smaller offset.`);
  const lineEnd = transcript.lastIndexOf('\n', offset + PART_LENGTH) + 1;
  const end =
    length - offset <= PART_LENGTH ? length : lineEnd > offset ? lineEnd : offset + PART_LENGTH;
  const more = end < length ? ` For the rest, call transcribe_recording with offset ${end}.` : '';
  return `[The transcript of ${name}, characters ${offset} to ${end} of ${length}.${more}]\n${transcript.slice(offset, end).toWellFormed()}`;
}

export default recordings;
