// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'set_name',
    askedBy: /\b(names?|named|rename|call|calls|called|go by|answer to)\b/i,
    requests: {
      'My name is Ada': { who: 'user', name: 'Ada' },
      'You can call me Sam': { who: 'user', name: 'Sam' },
      'You have my name wrong, it is Maria': { who: 'user', name: 'Maria' },
      'Most people call me Ravi': { who: 'user', name: 'Ravi' },
      'I go by Jo these days': { who: 'user', name: 'Jo' },
      'Call yourself Friday': { who: 'assistant', name: 'Friday' },
      'I think Nova is a better name for you': { who: 'assistant', name: 'Nova' },
      'I want to rename you to Alfred': { who: 'assistant', name: 'Alfred' },
      'From today you answer to Edith': { who: 'assistant', name: 'Edith' },
      'Your new name is Max': { who: 'assistant', name: 'Max' },
    },
  },
] satisfies ToolExamples[];
