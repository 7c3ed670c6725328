// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

const REQUESTS = [
  'Make this sound less grumpy',
  'Rewrite this as a list of bullet points',
  'Turn the selected text into one sentence',
  'Put this paragraph in the past tense',
  'Tidy up the text that I highlighted',
  'Reword this so that a child would understand it',
  'Translate what I selected into formal Spanish',
  'Correct the mistakes in this and make it warmer',
];

export default [
  {
    tool: 'rewrite_selection',
    askedBy: /\b(this|these|select\w+|highlight\w+)\b/i,
    requests: Object.fromEntries(REQUESTS.map((instruction) => [instruction, { instruction }])),
  },
] satisfies ToolExamples[];
