import { addAbortSignal } from 'node:stream';
import { connect } from 'node:net';
import { Problem } from '../../lib/errors.ts';

const TIMEOUT_MS = 3000;
const MAX_MB = 20;

/** Sends one request on a new connection. The reply ends when `isWhole` says so, or when the compositor hangs up. */
export async function exchange(
  compositor: { name: string; socket: string },
  request: Buffer | string,
  isWhole: (reply: Buffer) => boolean = () => false,
): Promise<Buffer> {
  const socket = addAbortSignal(AbortSignal.timeout(TIMEOUT_MS), connect(compositor.socket));
  let reply = Buffer.alloc(0);
  try {
    socket.write(request);
    for await (const chunk of socket) {
      reply = Buffer.concat([reply, chunk as Buffer]);
      if (isWhole(reply) || reply.length > MAX_MB * 1e6) break;
    }
  } catch (cause) {
    throw new Problem(
      `${compositor.name} doesn't answer at ${compositor.socket}. If it was restarted, start Jarvis again too.`,
      undefined,
      { cause },
    );
  }
  if (reply.length > MAX_MB * 1e6)
    throw new Problem(`${compositor.name} gave more than ${MAX_MB} MB.`);
  return reply;
}
