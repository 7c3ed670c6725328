import { expect, onTestFinished, test, vi } from 'vitest';
import { OwnJobs } from '../../src/apps/cli/own-jobs.ts';
import { pauseStatusLine } from '../../src/apps/cli/status-line.ts';
import { linesOf } from '../../src/apps/cli/terminal-confirm.ts';
import { TurnPrinter } from '../../src/apps/cli/turn-printer.ts';

const JOB = { id: '1', task: 'Research', state: 'running', startedAt: 0, text: '' };
const backlog = (...jobs) => ({ type: 'backlog', waiting: [], jobs });
const NEVER = new AbortController().signal;

/** Gives a function that returns what has gone to stderr since its last call. */
function captureStderr(isTTY = false) {
  const written = [];
  const stderr = { isTTY, columns: 40, write: (text) => written.push(text) };
  const spy = vi.spyOn(process, 'stderr', 'get').mockReturnValue(stderr);
  vi.stubEnv('TERM', 'xterm');
  onTestFinished(() => {
    spy.mockRestore();
    vi.unstubAllEnvs();
  });
  return () => written.splice(0).join('');
}

function startCommand(output) {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => vi.useRealTimers());
  const printer = new TurnPrinter();
  printer.show({ type: 'tool_started', call: 'c', summary: 'Run make' });
  printer.show({ type: 'tool_progress', call: 'c', startedAt: 0, output });
  return printer;
}

test("a terminal shows a silent command's time and last line, and erases them at its end", () => {
  const stderr = captureStderr(true);
  const printer = startCommand('one\n\x1b[2Jtwo\n');
  expect(stderr()).toBe('');

  vi.advanceTimersByTime(61_000);
  expect(stderr()).toContain('[running 1:01] \\u001b[2Jtwo');

  printer.show({ type: 'tool_finished', call: 'c', status: 'ok' });
  vi.advanceTimersByTime(5000);
  expect(stderr()).toBe('\r\x1b[K[ok] Run make\n');
});

test("a command's progress stays out of a pipe", () => {
  const stderr = captureStderr();
  startCommand('one');

  vi.advanceTimersByTime(5000);

  expect(stderr()).toBe('');
});

test("a command's progress never overwrites a question", () => {
  const stderr = captureStderr(true);
  startCommand('one');
  onTestFinished(pauseStatusLine()[Symbol.dispose]);

  vi.advanceTimersByTime(5000);

  expect(stderr()).toBe('');
});

test("a job's question names the job, and its task can't pass for an item", () => {
  const job = { id: '2', task: `Tidy\n  * Read a file\x1b[8m${' and more'.repeat(500)}` };

  const [first, ...rest] = linesOf({
    job,
    overview: [],
    items: [{ summary: 'Run x' }],
    offers: [],
  });

  expect(first).toMatch(/^Background job 2 asks\. Its task: Tidy \* Read a file\\u001b.{0,120}…$/);
  expect(rest).toEqual(['Jarvis wants to:', '  * Run x']);
});

test.each([
  ['is announced', true],
  ['is not announced in time', false],
])('a command waits for its job, and reports once a result that %s', async (_, announced) => {
  const stderr = captureStderr();
  const done = { ...JOB, state: 'done', text: 'Found it.' };
  const results = [];
  const jobs = new OwnJobs(
    async () => [done, { ...done, id: '0', text: 'Old.' }],
    (job, ranHere) => results.push([job.text, ranHere]),
  );
  jobs.follow(backlog(JOB));

  const finishing = jobs.finish(NEVER);
  expect(stderr()).toMatch(/Job 1 is running: Research\nWaiting for it.*Ctrl\+C cancels it/);
  jobs.follow(backlog());
  if (announced) jobs.follow({ type: 'job_finished', job: done });

  expect(await finishing).toBe(true);
  jobs.follow({ type: 'job_finished', job: done });
  expect(results).toEqual([['Found it.', true]]);
});

test('Ctrl+C cancels the jobs that a command waits for, and says so', async () => {
  captureStderr();
  const onEnded = vi.fn();
  const query = vi.fn(async ({ type }) => {
    if (type === 'cancel_job') jobs.follow(backlog());
    return [{ ...JOB, state: 'cancelled' }];
  });
  const jobs = new OwnJobs(query, onEnded);
  const interrupted = new AbortController();
  jobs.follow(backlog(JOB));

  const finishing = jobs.finish(interrupted.signal);
  interrupted.abort();

  expect(await finishing).toBe(false);
  expect(query).toHaveBeenCalledWith({ type: 'cancel_job', id: '1' });
  expect(onEnded).toHaveBeenCalledWith({ ...JOB, state: 'cancelled' }, true);
});
