import { z } from 'zod';
import {
  action,
  CAPABILITIES,
  defineTool,
  holdsUntrusted,
  JOB_ENDINGS,
  listCard,
  type Message,
  type Output,
  type Skill,
  type StoredJob,
} from '../../src/skills/api.ts';

const BUDGETS = { subAgent: 60_000, job: 300_000 };
const TASK_IN_SUMMARY = 200;
const TIMEOUT_MS = 15_000;

const Task = z.string().trim().min(1).max(20_000);
const Needs = z.array(z.enum(CAPABILITIES));
const Budget = z.int().positive().describe('In tokens');
const JobNumber = z.int().positive();

const skill: Skill = ({ jobs }) => [
  defineTool({
    name: 'delegate',
    description:
      'Hand a long, self-contained task to a sub-agent, which sees only the task and gives back its result.',
    input: z.object({
      task: Task,
      needs: Needs.default(['read']),
      budget: Budget.default(BUDGETS.subAgent),
      context: z.int().positive().optional().describe('Tokens that it must hold at once'),
    }),
    // Each of its own calls is judged as it comes.
    permission: 'network',
    timeoutMs: 1_800_000,
    echoes: true,
    prepare: (assignment, history) =>
      action(`Delegate: ${assignment.task.slice(0, TASK_IN_SUMMARY)}`, (run) =>
        jobs().delegate(assignment, history, run),
      ),
  }),
  defineTool({
    name: 'start_job',
    description:
      'Start long work, such as research, as a background job, so that the user can go on talking. Use it when they say "tell me when you\'re done" or "in the background". The job sees only the task, and the user is told its result when it ends.',
    input: z.object({
      task: Task,
      needs: Needs.default(['read', 'network']),
      budget: Budget.default(BUDGETS.job),
    }),
    permission: 'network',
    timeoutMs: TIMEOUT_MS,
    trusted: true,
    private: false,
    echoes: true,
    prepare: (assignment, history) => ({
      summary: `Start a background job: ${assignment.task.slice(0, TASK_IN_SUMMARY)}`,
      detail: assignment.task.length > TASK_IN_SUMMARY ? assignment.task : undefined,
      permission: mayBeSomeoneElsesIdea(history) ? 'destructive' : undefined,
      effects: [],
      run: (run) =>
        Promise.try(() => ({
          text: `Job ${jobs().start(assignment, history, run)} has started. The user is told when it ends, so don't wait for it.`,
        })),
    }),
  }),
  defineTool({
    name: 'list_jobs',
    description: "List the background jobs, or give one job's whole result.",
    input: z.object({ id: JobNumber.optional() }),
    permission: 'read_only',
    timeoutMs: TIMEOUT_MS,
    runsBeside: true,
    echoes: true,
    prepare: ({ id }) =>
      id === undefined
        ? action('List the background jobs', () => overviewOf(jobs().list()))
        : action(`Read job ${id}`, () => resultOf(jobs().find(String(id)))),
  }),
  defineTool({
    name: 'cancel_job',
    description: 'Cancel a background job. With no id, it is the only one that is running.',
    input: z.object({ id: JobNumber.optional(), all: z.boolean().optional() }),
    // Stopping work must be possible in every permission mode.
    permission: 'read_only',
    timeoutMs: TIMEOUT_MS,
    trusted: true,
    runsBeside: true,
    prepare({ id, all }, history) {
      const running = jobs()
        .list()
        .filter(({ state }) => state === 'running');
      const ids = id === undefined ? running.map((job) => job.id).reverse() : [String(id)];
      if (ids.length === 0) throw new Error('No job is running.');
      const names = `${ids.length === 1 ? 'job' : 'jobs'} ${inWords(ids)}`;
      if (ids.length > 1 && !all)
        throw new Error(`More than one is running: ${names}. Say which one to cancel.`);
      return {
        summary: `Cancel ${names}`,
        permission: mayBeSomeoneElsesIdea(history) ? 'destructive' : undefined,
        effects: [],
        async run() {
          await Promise.all(ids.map((one) => jobs().cancel(one)));
          return { text: `Cancelled ${names}.` };
        },
      };
    },
  }),
  defineTool({
    name: 'send_to_background',
    description: 'Have the running request go on as a background job.',
    input: z.object({}),
    permission: 'read_only',
    timeoutMs: TIMEOUT_MS,
    trusted: true,
    runsBeside: true,
    unlisted: true,
    prepare: () =>
      action('Go on in the background', () => {
        jobs().sendToBackground();
        return { text: 'All right.' };
      }),
  }),
];

/** A job outlives "stop" and gets links of its own to follow. So after untrusted text, only a request's first call may start or cancel one unasked. */
function mayBeSomeoneElsesIdea(history: readonly Message[]): boolean {
  const request = history.findLastIndex(
    (message) => message.role === 'user' && message.content.some(({ type }) => type === 'text'),
  );
  const isSuspect = (message: Message): boolean =>
    // The history shows the calls that are being planned as cancelled.
    (message.role === 'tool' && message.status !== 'cancelled') ||
    (message.role === 'user' && message.content.some(isPiped));
  return holdsUntrusted(history) && history.slice(Math.max(0, request)).some(isSuspect);
}

function isPiped(part: { type: string; written?: boolean }): boolean {
  return part.type === 'attachment' && !part.written;
}

function overviewOf(all: StoredJob[]): Output {
  const running = all.filter(({ state }) => state === 'running');
  // It is read aloud for an instant command, so the older jobs are on the card alone.
  const told = running.length > 0 ? running : all.slice(0, 1);
  const lines = told.map(
    ({ id, state, task }) => `Job ${id} ${JOB_ENDINGS[state]}: ${shortened(task)}`,
  );
  const rows = all.map(({ id, state, task }) => ({
    name: `${id}. ${shortened(task)}`,
    detail: state,
  }));
  return {
    text: [...(running.length === 0 ? ['No job is running.'] : []), ...lines].join('\n'),
    trusted: !told.some(({ untrusted }) => untrusted),
    card: all.length > 0 ? listCard('Background jobs', rows) : undefined,
  };
}

function resultOf(job: StoredJob): Output {
  const { id, state, task, text } = job;
  // What a running job shows of its work hasn't been marked yet.
  const isRunning = state === 'running';
  return {
    text: `Job ${id} ${JOB_ENDINGS[state]}: ${task}\n\n${text}`.trim(),
    trusted: !job.untrusted && !isRunning,
    private: job.private || isRunning,
  };
}

function shortened(task: string): string {
  return task.replace(/\s+/g, ' ').slice(0, TASK_IN_SUMMARY).toWellFormed();
}

function inWords(ids: string[]): string {
  return new Intl.ListFormat('en-GB').format(ids);
}

export default skill;
