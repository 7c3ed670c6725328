import { createInterface } from 'node:readline/promises';
import { explain } from '../../lib/errors.ts';
import { GREETING } from '../../services/workspace/greeting.ts';
import { Connection } from './connection.ts';
import { print, tell } from './output.ts';
import { turnPrinter } from './report.ts';
import { confirmOn } from './terminal-confirm.ts';

/** A turn for each line. Ctrl+C stops a turn, and between turns it leaves. */
export async function converse(): Promise<void> {
  const interactive = process.stdin.isTTY && process.stderr.isTTY;
  using terminal = createInterface({
    input: process.stdin,
    output: interactive ? process.stderr : undefined,
    prompt: '> ',
  });
  // Taken now, so that lines that come while Jarvis starts are kept.
  const lines = terminal[Symbol.asyncIterator]();
  let turn: AbortController | undefined;
  const left = new AbortController();
  let open = interactive;
  const prompt = (): void => {
    if (open) terminal.prompt();
  };
  terminal.on('close', () => (open = false));
  terminal.on('SIGINT', () => {
    if (turn) turn.abort();
    else {
      left.abort(new Error('Stopped.'));
      terminal.close();
    }
  });

  await using connection = await Connection.open(interactive ? confirmOn(terminal) : undefined, {
    role: interactive ? 'conversation' : 'terminal',
    signal: left.signal,
  });
  if (interactive) connection.ringWhenDue();
  if (connection.firstMeeting) print(GREETING);
  prompt();
  for await (const text of lines) {
    if (text.trim() !== '') {
      turn = new AbortController();
      await connection
        .take({ text, folder: process.cwd() }, turnPrinter(), turn.signal)
        .catch((error: unknown) => {
          tell(`jarvis: ${explain(error)}`);
        });
      turn = undefined;
    }
    prompt();
  }
}
