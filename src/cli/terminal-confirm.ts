import { openSync } from 'node:fs';
import { createInterface, type Interface } from 'node:readline/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { ReadStream } from 'node:tty';
import type { Confirm } from '../policy/gate.ts';

/** Keys typed before the question could be read are thrown away for this long. */
const TYPE_AHEAD_MS = 500;

export function confirmOn(terminal: Interface): Confirm {
  return async ({ items, offers }, signal) => {
    const lines = items.flatMap(({ summary, reason, detail }) => [
      `  * ${summary}`,
      ...[reason, detail].flatMap((text) => (text ? text.replace(/^/gm, '      ') : [])),
    ]);
    lines.push(...offers.map(({ label }, at) => `Answer ${at + 1} to also: ${label}`));
    process.stderr.write(`Jarvis wants to:\n${lines.join('\n')}\n`);
    await sleep(TYPE_AHEAD_MS, undefined, { signal });
    terminal.write(null, { ctrl: true, name: 'u' });
    const typed = (await terminal.question('Allow? [y/N] ', { signal })).trim();
    return /^y(es)?$/i.test(typed) ? 'once' : (offers[Number(typed) - 1]?.answer ?? 'no');
  };
}

/** Asks at the controlling terminal and never on stdin, so that piped text can't answer. */
export function confirmAtTty(): Confirm | undefined {
  if (!process.stderr.isTTY) return undefined;
  return async (confirmation, signal) => {
    const input = new ReadStream(openSync('/dev/tty', 'r'));
    const terminal = createInterface({ input, output: process.stderr });
    terminal.on('SIGINT', () => process.emit('SIGINT'));
    try {
      return await confirmOn(terminal)(confirmation, signal);
    } finally {
      terminal.close();
      input.destroy();
    }
  };
}
