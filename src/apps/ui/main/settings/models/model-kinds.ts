import { Cloud, Laptop, Server, Sparkles, type IconNode } from 'lucide';
import type { ModelKind } from '../../../../../protocol/window/models.ts';

export const MODEL_KINDS: Record<
  ModelKind,
  { icon: IconNode; title: string; description: string }
> = {
  claude: {
    icon: Sparkles,
    title: 'Claude',
    description:
      'Your words as text, your notes and what is read for you go to Anthropic. It needs a key.',
  },
  service: {
    icon: Cloud,
    title: 'Another service',
    description:
      'Your words and notes go to OpenAI, Gemini, Mistral, Groq or OpenRouter. It needs a key.',
  },
  server: {
    icon: Server,
    title: 'My own server',
    description: 'Your words and notes go to your Ollama, LM Studio, llama.cpp, vLLM or the like.',
  },
  local: {
    icon: Laptop,
    title: 'This computer',
    description:
      'Requests are answered here and sent nowhere. It needs a download, and is the least capable.',
  },
};

export function keyStorageNote({ hasKeyring }: { hasKeyring: boolean }): string {
  return hasKeyring
    ? 'Keys are kept in your keyring.'
    : 'No keyring is running, so keys are kept in a file that only you can read.';
}
