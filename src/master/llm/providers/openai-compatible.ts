import type { ServerModel } from '../../../settings/schema.ts';
import type { ProviderParts } from '../../provider.ts';
import { destinationOfServer, serverLooksLocal } from '../../servers/destination.ts';
import { serverFor } from '../../servers/server-list.ts';
import type { LanguageProvider, OpenModel } from '../port.ts';

/** A server that doesn't tell its context is taken to have this much. */
const DEFAULT_CONTEXT = 16_384;
/** Asking a server about its model at each turn would delay the answer. */
const REOPEN_MS = 10 * 60_000;

export function openAiCompatible(
  binding: ServerModel,
  { env, floor }: ProviderParts,
): LanguageProvider {
  const server = serverFor(binding, env);
  const isLocal = serverLooksLocal(server);
  let opened: { model: OpenModel; until: number } | undefined;
  return {
    facts: {
      isLocal,
      mayBeSmall: true,
      defaultContext: DEFAULT_CONTEXT,
      cost: isLocal ? 1 : 2,
      handlesShellAndMcp: true,
    },
    destination: () => destinationOfServer(server, floor),
    async open() {
      if (opened && opened.until > Date.now()) return opened.model;
      const { openChat } = await import('../openai-chat.ts');
      const model = await openChat(server, binding, binding.context ?? DEFAULT_CONTEXT);
      opened = { model, until: Date.now() + REOPEN_MS };
      return model;
    },
  };
}
