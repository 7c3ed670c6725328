import { decodeWav } from '../../../lib/audio/wav.ts';
import { Problem } from '../../../lib/errors.ts';
import type { Sound } from '../../../protocol/audio.ts';
import type { Server as ServerBinding } from '../../../settings/schema.ts';
import type { ProviderParts } from '../../provider.ts';
import { destinationOfServer } from '../../servers/destination.ts';
import { serverFor } from '../../servers/server-list.ts';
import type { TextToSpeech } from '../port.ts';

export function openAiCompatible(
  binding: ServerBinding & { voice?: string; speed: number },
  { env, floor }: ProviderParts,
): TextToSpeech {
  const server = serverFor(binding, env);
  const { model = 'tts-1', voice = 'alloy', speed } = binding;
  return {
    destination: () => destinationOfServer(server, floor),
    async speak(input, { onSound, signal }) {
      await server.fetchKey();
      const { withClient } = await import('../../servers/openai-client.ts');
      const bytes = await withClient(server, async ({ audio }) => {
        const response = await audio.speech.create(
          { model, voice, input, response_format: 'wav', ...(speed !== 1 && { speed }) },
          { signal },
        );
        return response.arrayBuffer();
      });
      onSound(soundOf(bytes));
    },
  };
}

function soundOf(bytes: ArrayBuffer): Sound {
  try {
    return decodeWav(Buffer.from(bytes), '');
  } catch (error) {
    throw new Problem(
      "The speech server's answer is not a WAV file. Check that it can give one.",
      undefined,
      { cause: error },
    );
  }
}
