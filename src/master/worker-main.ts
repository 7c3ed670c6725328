// This is a worker's entry point. Native engines run here, where a crash or a long decode harms nothing.
import { bugIn } from 'agent-harness/bugs';
import { RpcRequest } from '../protocol/rpc-messages.ts';
import { RpcServer } from '../protocol/rpc.ts';
import { workerMethods } from '../protocol/worker.ts';
import { explain } from '../lib/errors.ts';
import { handlers } from './worker-handlers.ts';

const server = new RpcServer({
  schemas: workerMethods,
  handlers,
  serial: true,
  send(reply) {
    if (process.connected) process.send?.(reply);
  },
  explain(error) {
    // What a worker prints goes to the log.
    const bug = bugIn(error);
    if (bug) process.stderr.write(`${String(bug.stack)}\n`);
    return explain(error);
  },
});

process.on('message', (raw) => {
  server.receive(RpcRequest.parse(raw));
});
// An orderly exit would wait for the native threads, and there is nothing to save.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
// Ctrl+C in a terminal reaches the whole process group, and it is the parent's to act on.
process.on('SIGINT', () => undefined);
