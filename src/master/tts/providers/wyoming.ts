import { z } from 'zod';
import { concatenate } from '../../../lib/audio/samples.ts';
import { decodePcm } from '../../../lib/audio/wav.ts';
import { destinationOf } from '../../../settings/local-only.ts';
import { exchange } from '../../servers/wyoming.ts';
import type { TextToSpeech } from '../port.ts';

const Format = z.object({ rate: z.int().positive(), width: z.int(), channels: z.int().positive() });

export function wyoming({ url, voice: name }: { url: string; voice?: string }): TextToSpeech {
  return {
    destination: () => destinationOf(url),
    async speak(text, { language, onSound, signal }) {
      const request = [
        { type: 'synthesize', data: { text, voice: name ? { name } : { language } } },
      ];
      const events = await exchange(url, request, 'audio-stop', signal);
      const { rate, width, channels } = Format.parse(
        events.find(({ type }) => type.startsWith('audio-'))?.data,
      );
      const pieces = events.flatMap(({ payload }) =>
        payload ? decodePcm(payload, width, channels) : [],
      );
      onSound({ samples: concatenate(pieces), rate });
    },
  };
}
