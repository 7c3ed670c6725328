import type { ServerModel } from '../../../settings/schema.ts';
import type { ProviderParts } from '../../provider.ts';
import { destinationOfServer, serverLooksLocal } from '../../servers/destination.ts';
import { serverFor } from '../../servers/server-list.ts';
import type { LanguageProvider, OpenModel } from '../port.ts';
import { FULL_CONTEXT } from '../../servers/server.ts';

/** A hosted model may take far more, but a longer history would be slow and dear. */
const HOSTED_CONTEXT = 128_000;
/** Asking a server about its model at each turn would delay the answer. */
const REOPEN_MS = 10 * 60_000;

export function openAiCompatible(
  binding: ServerModel,
  { env, floor }: ProviderParts,
): LanguageProvider {
  const server = serverFor(binding, env);
  const isLocal = serverLooksLocal(server);
  const defaultContext = server.preset.hosted ? HOSTED_CONTEXT : FULL_CONTEXT;
  let opened: { model: OpenModel; until: number } | undefined;
  return {
    facts: {
      isLocal,
      mayBeSmall: true,
      defaultContext,
      cost: isLocal ? 1 : 2,
      handlesShellAndMcp: true,
    },
    destination: () => destinationOfServer(server, floor),
    waitsForKey: () => server.waitsForKey,
    fetchKey: () => server.fetchKey(),
    async open() {
      await server.fetchKey();
      if (opened && opened.until > Date.now()) return opened.model;
      const { openChat } = await import('../chat/open-chat.ts');
      const model = await openChat(server, binding, binding.context ?? defaultContext);
      opened = { model, until: Date.now() + REOPEN_MS };
      return model;
    },
  };
}
