import { concatenate } from '../../../lib/audio/samples.ts';
import { encodeWav } from '../../../lib/audio/wav.ts';
import { HEARING_RATE } from '../../../protocol/constants.ts';
import type { Server as ServerBinding } from '../../../settings/schema.ts';
import type { ProviderParts } from '../../provider.ts';
import { destinationOfServer } from '../../servers/destination.ts';
import { serverFor } from '../../servers/server-list.ts';
import type { SpeechToText } from '../port.ts';

export function openAiCompatible(
  binding: ServerBinding,
  { env, floor }: ProviderParts,
): SpeechToText {
  const server = serverFor(binding, env);
  const model = binding.model ?? server.preset.hosted?.recogniser ?? 'whisper-1';
  return {
    destination: () => destinationOfServer(server, floor),
    async recognise(spans, { language, signal }) {
      await server.fetchKey();
      const { withClient } = await import('../../servers/openai-client.ts');
      const wav = encodeWav({ samples: concatenate(spans), rate: HEARING_RATE });
      const file = new File([wav], 'speech.wav', { type: 'audio/wav' });
      return withClient(
        server,
        async ({ audio }) =>
          (await audio.transcriptions.create({ file, model, language }, { signal })).text,
      );
    },
  };
}
