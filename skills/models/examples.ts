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
      'Use Claude': { name: 'Claude' },
      'Switch the model to openai': { name: 'openai' },
      'Change to the local model': { name: 'local' },
      'Use Gemini instead': { name: 'Gemini' },
      'Switch over to ollama': { name: 'ollama' },
      'I want to use the embedded AI': { name: 'embedded' },
      'Change your brain to GPT': { name: 'GPT' },
    },
  },
] satisfies ToolExamples[];
