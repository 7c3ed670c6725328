// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'computer_look',
    requests: {
      'What is on my screen?': {},
      'Look at this error on the screen': {},
    },
  },
] satisfies ToolExamples[];
