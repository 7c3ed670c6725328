import { z } from 'zod';
import { concatenate } from '../../../lib/audio/samples.ts';
import { encodePcm } from '../../../lib/audio/wav.ts';
import { HEARING_RATE } from '../../../protocol/constants.ts';
import { destinationOf } from '../../../settings/local-only.ts';
import { exchange, type WyomingEvent } from '../../servers/wyoming.ts';
import type { SpeechToText } from '../port.ts';

const FORMAT = { rate: HEARING_RATE, width: 2, channels: 1 };
const CHUNK_BYTES = 8192;

export function wyoming({ url, model }: { url: string; model?: string }): SpeechToText {
  return {
    destination: () => destinationOf(url),
    async recognise(spans, { language, signal }) {
      const request = [
        { type: 'transcribe', data: { language, name: model } },
        { type: 'audio-start', data: FORMAT },
        ...chunksOf(encodePcm(concatenate(spans))),
        { type: 'audio-stop', data: {} },
      ];
      const events = await exchange(url, request, 'transcript', signal);
      return z.string().catch('').parse(events.at(-1)?.data.text);
    },
  };
}

function chunksOf(pcm: Buffer): WyomingEvent[] {
  return Array.from({ length: Math.ceil(pcm.length / CHUNK_BYTES) }, (_, index) => ({
    type: 'audio-chunk',
    data: FORMAT,
    payload: pcm.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
  }));
}
