import { openSync } from 'node:fs';
import { createInterface, type Interface } from 'node:readline/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { ReadStream } from 'node:tty';
import type { Confirm } from '../../policy/gate.ts';
import type { Confirmation } from '../../protocol/requests.ts';
import { shortLine } from './job-text.ts';
import { pauseStatusLine } from './status-line.ts';

/** Keys typed before the question could be read are thrown away for this long. */
const TYPE_AHEAD_MS = 500;
/** These rows are left free on each screenful, for the question and for wide characters. */
const SPARE_ROWS = 3;

async function answerTo(
  terminal: Interface,
  text: string,
  question: string,
  signal: AbortSignal,
): Promise<string> {
  process.stderr.write(`${text}\n`);
  await sleep(TYPE_AHEAD_MS, undefined, { signal });
  terminal.write(null, { ctrl: true, name: 'u' });
  return (await terminal.question(`${question} [y/N] `, { signal })).trim();
}

export function confirmOn(terminal: Interface): Confirm {
  return async (confirmation, signal) => {
    using _ = pauseStatusLine();
    const pages = screenfulsOf(linesOf(confirmation), process.stderr);
    for (const [at, page] of pages.slice(0, -1).entries()) {
      const more = `That was part ${at + 1} of ${pages.length}. Show the next?`;
      if (!isYes(await answerTo(terminal, page, more, signal))) return 'no';
    }
    const typed = await answerTo(terminal, pages.at(-1) ?? '', 'Allow?', signal);
    return isYes(typed) ? 'once' : (confirmation.offers[Number(typed) - 1]?.answer ?? 'no');
  };
}

const isYes = (typed: string): boolean => /^y(es)?$/i.test(typed);

export function linesOf({ job, overview, items, offers }: Confirmation): string[] {
  return [
    ...(job ? [`Background job ${job.id} asks. Its task: ${shortLine(job.task)}`] : []),
    'Jarvis wants to:',
    ...overview.map((line) => `  ${line}`),
    ...(overview.length > 0 ? ['In this order:'] : []),
    ...items.flatMap(({ summary, reason, detail }) => [
      `  * ${summary}`,
      ...[reason, detail].flatMap((text) =>
        text ? text.replace(/^/gm, '      ').split('\n') : [],
      ),
    ]),
    ...offers.map(({ label }, at) => `Instead of y, you can type ${at + 1}: ${label}`),
  ];
}

/** Splits the lines so that nothing scrolls out of sight before the question. A terminal that doesn't tell its size gets it all at once. */
export function screenfulsOf(
  lines: string[],
  { rows, columns }: { rows?: number; columns?: number },
): string[] {
  if (!rows || !columns) return [lines.join('\n')];
  const room = Math.max(1, rows - SPARE_ROWS);
  const pages: string[] = [];
  let used = Infinity;
  for (const line of lines) {
    // A character beyond Latin, Greek and Cyrillic may take two columns, and a tab eight.
    const widthOf = (text: string): number =>
      text.replaceAll('\t', '        ').replace(/[^\0-\u10ff]/g, '  ').length;
    const longest = widthOf(line) > line.length ? Math.ceil((room * columns) / 8) : room * columns;
    for (const piece of line.match(new RegExp(`.{1,${longest}}`, 'gsu')) ?? ['']) {
      const height = Math.max(1, Math.ceil(widthOf(piece) / columns));
      const fits = used + height <= room;
      pages.push(fits ? `${pages.pop() ?? ''}\n${piece}` : piece);
      used = (fits ? used : 0) + height;
    }
  }
  return pages;
}

/** Asks at the controlling terminal and never on stdin, so that piped text can't answer. */
async function atTty<T>(ask: (terminal: Interface) => Promise<T>): Promise<T> {
  const input = new ReadStream(openSync('/dev/tty', 'r'));
  const terminal = createInterface({ input, output: process.stderr });
  terminal.on('SIGINT', () => {
    // With nobody listening, Ctrl+C ends the process as usual.
    if (!process.emit('SIGINT')) process.kill(process.pid, 'SIGINT');
  });
  try {
    return await ask(terminal);
  } finally {
    terminal.close();
    input.destroy();
  }
}

export function confirmAtTty(): Confirm | undefined {
  if (!process.stderr.isTTY) return undefined;
  return (confirmation, signal) => atTty((terminal) => confirmOn(terminal)(confirmation, signal));
}

/** Ctrl+D counts as no. */
export function yesOrNoAtTty(): ((question: string) => Promise<boolean>) | undefined {
  if (!process.stderr.isTTY) return undefined;
  const { signal } = new AbortController();
  return (question) =>
    atTty((terminal) => answerTo(terminal, '', question, signal)).then(isYes, () => false);
}
