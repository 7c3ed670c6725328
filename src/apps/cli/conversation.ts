import { createInterface } from 'node:readline/promises';
import { explain } from '../../lib/errors.ts';
import type { Confirm } from '../../policy/gate.ts';
import { Connection } from './connection.ts';
import { interruption } from './interrupt.ts';
import { printEndedJob } from './job-text.ts';
import { print, tell } from './output.ts';
import { confirmAtTty, confirmOn } from './terminal-confirm.ts';
import { TurnPrinter } from './turn-printer.ts';

/** Takes a turn for each line. Ctrl+C stops a turn, and between turns it leaves. */
export async function converse(): Promise<void> {
  const interactive = process.stdin.isTTY && process.stderr.isTTY;
  using terminal = createInterface({
    input: process.stdin,
    output: interactive ? process.stderr : undefined,
    prompt: '> ',
  });
  // The iterator is made now, so that lines that come while Jarvis starts are kept.
  const lines = terminal[Symbol.asyncIterator]();
  let turn: AbortController | undefined;
  const left = new AbortController();
  let open = interactive;
  const prompt = (): void => {
    if (open && !turn) terminal.prompt(true);
  };
  const erasePrompt = (): void => {
    if (!open || turn) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  };
  terminal.on('close', () => (open = false));
  terminal.on('SIGINT', () => {
    if (turn) turn.abort();
    else {
      left.abort(new Error('Stopped.'));
      terminal.close();
    }
  });

  // A job can ask between turns, and after the user has left the prompt.
  const confirm: Confirm = async (confirmation, signal) => {
    erasePrompt();
    const answer = await (open ? confirmOn(terminal) : confirmAtTty())?.(confirmation, signal);
    prompt();
    return answer ?? 'no';
  };
  await using connection = await Connection.open(interactive ? confirm : undefined, {
    role: interactive ? 'conversation' : 'terminal',
    signal: left.signal,
    onJobEnded(job, ranHere) {
      erasePrompt();
      printEndedJob(job, ranHere);
      prompt();
    },
  });
  if (interactive) connection.ringWhenDue();
  const greeting = await connection.beginFirstTalk(interactive);
  if (greeting) print(greeting);
  prompt();
  for await (const text of lines) {
    if (text.trim() !== '') {
      turn = new AbortController();
      using printer = new TurnPrinter();
      await connection
        .take({ text, folder: process.cwd() }, printer.show, turn.signal)
        .catch((error: unknown) => {
          tell(`jarvis: ${explain(error)}`);
        });
      turn = undefined;
    }
    prompt();
  }
  if (interactive) process.stderr.write('\n');
  await connection.finishJobs(interruption());
}
