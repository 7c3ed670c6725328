import type { Server as ServerBinding } from '../../../settings/schema.ts';
import type { ProviderParts } from '../../provider.ts';
import { destinationOfServer } from '../../servers/destination.ts';
import { serverFor } from '../../servers/server-list.ts';
import type { Embeddings } from '../port.ts';

export function openAiCompatible(
  binding: ServerBinding & { model: string },
  { env, floor }: ProviderParts,
): Embeddings {
  const server = serverFor(binding, env);
  return {
    destination: () => destinationOfServer(server, floor),
    waitsForKey: () => server.waitsForKey,
    async embed(input, signal) {
      await server.fetchKey();
      const { withClient } = await import('../../servers/openai-client.ts');
      return withClient(server, async ({ embeddings }) => {
        const { data } = await embeddings.create(
          { model: binding.model, input, encoding_format: 'float' },
          { signal },
        );
        return data
          .toSorted((a, b) => a.index - b.index)
          .map(({ embedding }) => Float32Array.from(embedding));
      });
    },
  };
}
