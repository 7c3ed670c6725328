import type { Settings } from '../../settings/schema.ts';
import type { ProviderList } from '../provider.ts';
import { forEveryServer } from '../servers/server-list.ts';
import type { SpeechToText } from './port.ts';
import { embedded } from './providers/embedded.ts';
import { openAiCompatible } from './providers/openai-compatible.ts';
import { wyoming } from './providers/wyoming.ts';

export const SPEECH_TO_TEXT: ProviderList<Settings['speech_to_text'], SpeechToText> = {
  embedded,
  wyoming,
  ...forEveryServer(openAiCompatible),
};
