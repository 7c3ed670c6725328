// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'undo',
    askedBy: /\b(undo|revert|reverse|back|mistake|restore)\b/i,
    requests: {
      'Undo that': {},
      'Revert your last change': {},
      'Put it back as it was': {},
      Undo: {},
      'Undo the last thing': {},
      'Reverse what you did': {},
      'That was a mistake, change it back': {},
      'Roll that back': {},
      'Take that back': {},
      'Bring back the file you deleted': {},
      'Restore what you just removed': {},
      'Revert that': {},
      "I didn't mean that, undo": {},
      'Go back to how it was before': {},
    },
  },
] satisfies ToolExamples[];
