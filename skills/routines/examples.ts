// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'list_routines',
    requests: {
      'What routines do I have?': {},
      'What did my morning routine report?': {},
      'List my routines': {},
      'Which routines are scheduled?': {},
      'Show my automations': {},
      'Did the nightly routine run?': {},
      'What runs automatically?': {},
      'How did the last routine go?': {},
    },
  },
] satisfies ToolExamples[];
