// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'calculate',
    requests: {
      'What is 14 times 9?': { expression: '14 * 9' },
      'Divide 900 by 16': { expression: '900 / 16' },
      'Calculate 56 plus 78 minus 9': { expression: '56 + 78 - 9' },
      'What is 20 percent of 85?': { expression: '20% of 85' },
      'Square root of 200': { expression: 'sqrt(200)' },
      'Convert 5 pounds to kilograms': { expression: '5 lb to kg' },
      'How many feet are in 3 metres?': { expression: '3 m to feet' },
      'What is 30 celsius in fahrenheit?': { expression: '30 celsius to fahrenheit' },
    },
  },
] satisfies ToolExamples[];
