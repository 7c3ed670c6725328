import { connect } from 'node:net';
import { throwIfBug } from 'agent-harness';
import { z } from 'zod';
import { concatenate } from '../../lib/audio/samples.ts';
import { decodePcm, encodePcm } from '../../lib/audio/wav.ts';
import type { Sound } from '../../protocol/audio.ts';
import { Problem } from '../../lib/errors.ts';
import { Unavailable } from '../unavailable.ts';

// Wyoming is Home Assistant's protocol for speech: over TCP, each event is a line of JSON, then more
// JSON of `data_length` bytes, then `payload_length` bytes.

const PATIENCE_MS = 60_000;
const CHUNK_BYTES = 8192;

const Data = z.record(z.string(), z.unknown());
const Header = z.object({
  type: z.string(),
  data: Data.nullish(),
  data_length: z.int().nullish(),
  payload_length: z.int().nullish(),
});
const Format = z.object({ rate: z.int().positive(), width: z.int(), channels: z.int().positive() });

interface Event {
  type: string;
  data: Record<string, unknown>;
  payload?: Buffer;
}

export async function wyomingTranscribe(
  url: string,
  sound: Sound,
  data: { language: string; name?: string },
  signal?: AbortSignal,
): Promise<string> {
  const format = { rate: sound.rate, width: 2, channels: 1 };
  const pcm = encodePcm(sound.samples);
  const chunks = Array.from({ length: Math.ceil(pcm.length / CHUNK_BYTES) }, (_, index) => ({
    type: 'audio-chunk',
    data: format,
    payload: pcm.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
  }));
  const request = [
    { type: 'transcribe', data },
    { type: 'audio-start', data: format },
    ...chunks,
    { type: 'audio-stop', data: {} },
  ];
  const events = await exchange(url, request, 'transcript', signal);
  return z.string().catch('').parse(events.at(-1)?.data.text);
}

export async function wyomingSpeak(
  url: string,
  text: string,
  voice: { name: string } | { language: string },
  signal?: AbortSignal,
): Promise<Sound> {
  const events = await exchange(
    url,
    [{ type: 'synthesize', data: { text, voice } }],
    'audio-stop',
    signal,
  );
  const { rate, width, channels } = Format.parse(
    events.find(({ type }) => type.startsWith('audio-'))?.data,
  );
  const pieces = events.flatMap(({ payload }) =>
    payload ? decodePcm(payload, width, channels) : [],
  );
  return { samples: concatenate(pieces), rate };
}

/** Sends the request and gathers the answer, up to its event of the type `last`. */
async function exchange(
  url: string,
  request: Event[],
  last: string,
  signal?: AbortSignal,
): Promise<Event[]> {
  const { hostname, port, host } = new URL(url);
  const socket = connect({ host: hostname.replace(/^\[|\]$/g, ''), port: Number(port), signal });
  socket.setTimeout(PATIENCE_MS, () => socket.destroy());
  for (const { type, data, payload = Buffer.of() } of request) {
    socket.write(`${JSON.stringify({ type, data, payload_length: payload.length })}\n`);
    socket.write(payload);
  }
  const events: Event[] = [];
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
    `The speech server at ${host} doesn't answer. Check that it is running.`,
    undefined,
    { cause },
  );
}

async function* eventsOf(socket: AsyncIterable<Buffer>): AsyncGenerator<Event> {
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
