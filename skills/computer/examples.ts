// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'computer_look',
    requests: {
      'What is on my screen?': {},
      'Look at this error on the screen': {},
      'Take a look at my screen': {},
      'What am I looking at?': {},
      "Describe what's on the display": {},
      'Can you see this window?': {},
      'What does this pop-up say?': {},
      'Take a screenshot and tell me what you see': {},
      "What's this picture on my screen?": {},
      'Read the message on the screen': {},
    },
  },
] satisfies ToolExamples[];
