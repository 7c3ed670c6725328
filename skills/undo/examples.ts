// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'undo',
    askedBy: /\b(undo|revert|reverse|back|mistake)\b/i,
    requests: {
      'Undo that': {},
      'Revert your last change': {},
      'Put it back as it was': {},
    },
  },
] satisfies ToolExamples[];
