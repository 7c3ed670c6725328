import { connect } from 'node:net';
import { throwIfBug } from 'agent-harness';
import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import { Unavailable } from '../unavailable.ts';

// Wyoming is Home Assistant's protocol for speech: over TCP, each event is a line of JSON, then more
// JSON of `data_length` bytes, then `payload_length` bytes.

const IDLE_TIMEOUT_MS = 60_000;

const Data = z.record(z.string(), z.unknown());
const Header = z.object({
  type: z.string(),
  data: Data.nullish(),
  data_length: z.int().nullish(),
  payload_length: z.int().nullish(),
});

export interface WyomingEvent {
  type: string;
  data: Record<string, unknown>;
  payload?: Buffer;
}

/** Sends the request and gathers the answer, up to its event of the type `last`. */
export async function exchange(
  url: string,
  request: WyomingEvent[],
  last: string,
  signal?: AbortSignal,
): Promise<WyomingEvent[]> {
  const { hostname, port, host } = new URL(url);
  const socket = connect({ host: hostname.replace(/^\[|\]$/g, ''), port: Number(port), signal });
  const connection = { isTalking: false };
  socket.once('connect', () => (connection.isTalking = true));
  socket.setTimeout(IDLE_TIMEOUT_MS, () => {
    connection.isTalking = false;
    socket.destroy();
  });
  for (const { type, data, payload = Buffer.of() } of request) {
    socket.write(`${JSON.stringify({ type, data, payload_length: payload.length })}\n`);
    socket.write(payload);
  }
  const events: WyomingEvent[] = [];
  let cause: unknown;
  try {
    for await (const event of eventsOf(socket)) {
      if (event.type === 'error')
        throw new Problem(`The speech server at ${host} failed: ${String(event.data.text)}`);
      events.push(event);
      if (event.type === last) return events;
    }
  } catch (error) {
    if (error instanceof Problem) throw error;
    throwIfBug(error);
    cause = error;
  }
  throw new Unavailable(
    connection.isTalking
      ? `The speech server at ${host} hung up without an answer. Check its log, and that it has the language, model or voice in your settings.`
      : `The speech server at ${host} doesn't answer. Check that it is running.`,
    undefined,
    { cause },
  );
}

async function* eventsOf(socket: AsyncIterable<Buffer>): AsyncGenerator<WyomingEvent> {
  let buffer = Buffer.of();
  for await (const chunk of socket) {
    buffer = Buffer.concat([buffer, chunk]);
    for (let start; (start = buffer.indexOf('\n') + 1) > 0;) {
      const header = Header.parse(JSON.parse(buffer.toString('utf8', 0, start)));
      const middle = start + (header.data_length ?? 0);
      const end = middle + (header.payload_length ?? 0);
      if (buffer.length < end) break;
      const more =
        middle > start ? Data.parse(JSON.parse(buffer.toString('utf8', start, middle))) : {};
      yield {
        type: header.type,
        data: { ...header.data, ...more },
        payload: buffer.subarray(middle, end),
      };
      buffer = buffer.subarray(end);
    }
  }
}
