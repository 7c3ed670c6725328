import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { resample } from '../../src/lib/audio/samples.ts';
import { decodeWav, encodePcm } from '../../src/lib/audio/wav.ts';
import type { Master } from '../../src/master/master.ts';
import { HEARING_RATE } from '../../src/protocol/constants.ts';

/**
 * Serves Jarvis's recogniser and voice over HTTP on a Unix socket. `/recognise` takes a WAV file and gives its words.
 * `/speak` takes text, and streams 16-bit samples at the voice's own rate as they are made.
 */
export async function serveEngines(master: Master, socket: string): Promise<void> {
  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const closed = new AbortController();
    response.on('close', () => {
      closed.abort();
    });
    const body = await buffer(request);
    if (request.url === '/recognise') {
      const speech = resample(decodeWav(body, 'The segment'), HEARING_RATE);
      response.write(await master.recognise([speech], closed.signal));
    } else {
      await master.speak(
        String(body),
        ({ samples }) => response.write(encodePcm(samples)),
        closed.signal,
      );
    }
    response.end();
  };
  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      if (!response.destroyed) console.error(error);
      response.destroy();
    });
  });
  await once(server.listen(socket).unref(), 'listening');
}

export async function sampleRateOfVoice(master: Master): Promise<number> {
  let rate = 0;
  await master.speak('Hello.', (sound) => (rate = sound.rate));
  return rate;
}
