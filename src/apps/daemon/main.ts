// This is the entry point of the daemon that the shell starts.
import type { ToShell } from '../../protocol/shell-channel.ts';
import { explain } from '../../lib/errors.ts';
import { closeInheritedSockets } from '../../lib/processes/processes.ts';
import { serveShell } from './serve-shell.ts';

function send(message: ToShell): void {
  // With no callback, a send that finds the shell dead would end this process before it could act on that.
  if (process.connected) process.send?.(message, () => undefined);
}

// If an application inherited these sockets, they would keep a dead shell's helpers alive, with the microphone open.
closeInheritedSockets();
const starting = serveShell(send).catch((error: unknown) => {
  send({ type: 'fatal', message: explain(error) });
});
const over = Promise.withResolvers<undefined>();
let askedToQuit = false;
// A shell that quits sends SIGTERM. One that dies only disconnects.
process.on('disconnect', over.resolve);
for (const signal of ['SIGTERM', 'SIGINT'])
  process.on(signal, () => {
    askedToQuit = true;
    over.resolve(undefined);
  });
void Promise.all([starting, over.promise])
  .then(([shutDown]) => shutDown?.(() => askedToQuit))
  .finally(() => process.exit());
