// Times the search for the newest unread mail, in the built product against a real Dovecot on loopback.
// Usage: node bench/mail.ts [MESSAGES]
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { placesOf } from '../src/lib/places.ts';
import { scratchHome, WORKSPACE } from './scratch.ts';

const RUNS = 6;
const MINUTE_MS = 60_000;

/** The tests' helpers have no types, so this says what is used of one. */
interface DovecotHelper {
  PASSWORD: string;
  startDovecot: (
    messages: { source: string; flags: string; at: number }[],
    options: { cleanUp: (work: () => void) => void },
  ) => Promise<{ port: number; log: () => string }>;
}
const { PASSWORD, startDovecot } = (await import(
  new URL('../test/support/dovecot.ts', import.meta.url).href
)) as DovecotHelper;

const Report = z.object({ reply: z.string(), timings: z.object({ totalMs: z.number() }) });

const size = Number(process.argv[2] ?? 50_000);
const body = `<p>${'The quarterly figures are attached, with some notes. '.repeat(40)}</p>`;
const messages = Array.from({ length: size }, (_, number) => {
  const at = Date.now() - (size - number) * MINUTE_MS;
  const type = number % 3 === 0 ? 'html' : 'plain';
  const source = `From: Sender ${number} <s${number}@example.org>\nSubject: Number ${number}\nDate: ${new Date(at).toUTCString()}\nContent-Type: text/${type}\n\n${body}\n`;
  return { source, at, flags: number % 2 === 0 ? 'S' : '' };
});

await using opened = new AsyncDisposableStack();
const imap = await startDovecot(messages, {
  cleanUp(work) {
    opened.defer(work);
  },
});
const home = scratchHome({
  '.config/jarvis/config.yaml': `mail: { host: 127.0.0.1, port: ${imap.port}, security: none, user: sam }`,
  [`${WORKSPACE}/BOOTSTRAP.md`]: '# completed',
});
// With no session bus, the question can't reach the user's own Jarvis.
const env = { HOME: home.HOME, PATH: home.PATH, IMAP_PASSWORD: PASSWORD };
const jarvis = join(placesOf({}).app, 'bin/jarvis');

console.log(
  `${size} messages, half of them unread. In the first run, Dovecot also builds its index.`,
);
for (let run = 1; run <= RUNS; run++) {
  const started = performance.now();
  const asking = promisify(execFile)(jarvis, ['ask', '--json', 'Any new mail?'], { env });
  asking.child.stdin?.end();
  const { reply, timings } = Report.parse(JSON.parse((await asking).stdout));
  const whole = Math.round(performance.now() - started);
  console.log(
    `Run ${run}: ${timings.totalMs} ms for the turn, ${whole} ms with the start. ${reply}`,
  );
}
const sent = Array.from(imap.log().matchAll(/ out=(\d+)/g), ([, bytes]) => bytes);
console.log(`Bytes that the server sent in each run: ${sent.join(', ')}`);
