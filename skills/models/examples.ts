// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'switch_model',
    askedBy: /\b(switch|use|change)\b/i,
    requests: {
      'Switch to Claude': { name: 'claude' },
      'Use the embedded model': { name: 'embedded' },
      'Change the language model to ollama': { name: 'ollama' },
    },
  },
] satisfies ToolExamples[];
