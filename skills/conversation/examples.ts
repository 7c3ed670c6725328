// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'repeat_reply',
    requests: {
      'Say that again': {},
      'Repeat your last answer': {},
      'Pardon?': {},
      'What did you say?': {},
      'Come again?': {},
      'Repeat that': {},
      'One more time please': {},
      'I missed that': {},
      "I didn't hear you": {},
      'Could you say it once more?': {},
      'What was that you just said?': {},
    },
  },
  {
    tool: 'set_speech_speed',
    requests: {
      'Speak more slowly': { speed: 'slower' },
      'Talk faster': { speed: 'faster' },
      'Slow down': { speed: 'slower' },
      'Talk slower': { speed: 'slower' },
      'You speak too quickly': { speed: 'slower' },
      'Not so fast when you talk': { speed: 'slower' },
      'Slow your voice down': { speed: 'slower' },
      'Speak quicker': { speed: 'faster' },
      'Speed up your voice': { speed: 'faster' },
      'You talk too slowly': { speed: 'faster' },
      'Read a bit faster': { speed: 'faster' },
      'Speak at normal speed': { speed: 'normal' },
      'Go back to your usual pace': { speed: 'normal' },
    },
  },
  {
    tool: 'start_new_conversation',
    askedBy: /\b(new|fresh|afresh|over|reset)\b/i,
    requests: {
      'Start a new conversation': {},
      'New chat': {},
      "Let's start over": {},
      'Begin a fresh conversation': {},
      'Reset our chat': {},
      'Start afresh': {},
      'New topic, clean slate': {},
    },
  },
  {
    tool: 'list_abilities',
    requests: {
      'What can you do?': {},
      'Which commands can I give you?': {},
      'What are you able to do?': {},
      Help: {},
      'What can I ask you?': {},
      'List your skills': {},
      'How can you help me?': {},
      'What features do you have?': {},
      "Show me what you're capable of": {},
      'What are you good for?': {},
    },
  },
] satisfies ToolExamples[];
