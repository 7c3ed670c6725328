import type { Message } from 'agent-harness';
import { JOB_ENDINGS } from '../../skills/background-work.ts';
import { JOB_NEWS } from '../../services/conversations/thread.ts';
import type { StoredJob } from '../../store/job-log.ts';
import { sentencesOf } from '../reply/sentences.ts';

/** The rest of a result is on its card. */
const SPOKEN_SENTENCES = 2;
const WORDS_OF_TASK = 10;
/** A result is cut so that a small model can hold it too. A tool can fetch the whole. */
const CHARACTERS_IN_CONVERSATION = 4000;

export function titleOf({ id, state }: StoredJob): string {
  return `Job ${id} ${JOB_ENDINGS[state]}`;
}

/** A command's output and a transcript are never read out. */
export function announcementOf({ kind, state, task, text }: StoredJob): string {
  if (kind === 'command') return `The command in the background ${JOB_ENDINGS[state]}.`;
  if (kind === 'recording') return `The transcription in the background ${JOB_ENDINGS[state]}.`;
  const name = (sentencesOf(task)[0] ?? '').split(' ').slice(0, WORDS_OF_TASK).join(' ');
  const result = sentencesOf(text.replace(/^#+ .*/gm, '')).slice(0, SPOKEN_SENTENCES);
  return [
    `Your background job ${JOB_ENDINGS[state]}: ${name.replace(/\p{P}+$/u, '')}.`,
    ...result,
  ].join(' ');
}

/**
 * Gives the messages that tell the conversation of an ended job. The details are never a note, which the gate would
 * take for the user's words.
 */
export function newsOf(job: StoredJob): Message[] {
  const { id, task, state, text, untrusted } = job;
  const shown = text.slice(0, CHARACTERS_IN_CONVERSATION).toWellFormed();
  const cut = shown.length < text.length ? ' Only the start of its result follows.' : '';
  const note = { type: 'note', text: `${JOB_NEWS} ${id} ${JOB_ENDINGS[state]}.${cut}` } as const;
  const details = `The task: ${task}${shown && `\n\nThe result:\n${shown}`}`;
  const marks = { private: job.private || undefined, untrusted };
  if (untrusted)
    return [
      {
        role: 'user',
        content: [note, { type: 'attachment', text: details, written: true }],
        ...marks,
      },
    ];
  return [
    { role: 'user', content: [note], ...marks },
    { role: 'assistant', content: [{ type: 'text', text: details }], final: true, untrusted },
  ];
}
