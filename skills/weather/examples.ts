// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'weather',
    requests: {
      'What is the weather like?': {},
      'Is it going to rain?': {},
      'Do I need a jacket?': {},
      'What is the temperature out there?': {},
      'What is the weather in Madrid?': { place: 'Madrid' },
      'Is it cold in Toronto?': { place: 'Toronto' },
      'Forecast for Cairo tomorrow': { place: 'Cairo', when: 'tomorrow' },
      'Will it be sunny this weekend?': { when: 'this weekend' },
      'Should I take sunscreen to Nice?': { place: 'Nice' },
    },
  },
] satisfies ToolExamples[];
