import type { Settings } from '../../settings/schema.ts';
import type { ProviderList } from '../provider.ts';
import { forEveryServer } from '../servers/server-list.ts';
import type { TextToSpeech } from './port.ts';
import { embedded } from './providers/embedded.ts';
import { openAiCompatible } from './providers/openai-compatible.ts';
import { wyoming } from './providers/wyoming.ts';

export const TEXT_TO_SPEECH: ProviderList<Settings['text_to_speech'], TextToSpeech> = {
  embedded,
  wyoming,
  ...forEveryServer(openAiCompatible),
};
