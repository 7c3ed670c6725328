// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'repeat_reply',
    requests: {
      'Say that again': {},
      'Repeat your last answer': {},
    },
  },
  {
    tool: 'set_speech_speed',
    requests: {
      'Speak more slowly': { speed: 'slower' },
      'Talk faster': { speed: 'faster' },
    },
  },
  {
    tool: 'start_new_conversation',
    askedBy: /\b(new|fresh|afresh|over|reset)\b/i,
    requests: {
      'Start a new conversation': {},
    },
  },
  {
    tool: 'list_abilities',
    requests: {
      'What can you do?': {},
      'Which commands can I give you?': {},
    },
  },
] satisfies ToolExamples[];
