// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'remember',
    requests: {
      'Remember that Jo likes tulips': { text: 'Jo likes tulips' },
      'Note that my car is on level 3': { text: 'My car is on level 3' },
      "Don't forget my shoe size is 42": { text: 'My shoe size is 42' },
      'Just so you know, I am vegetarian': { text: 'I am vegetarian' },
      'Bear in mind that my sister lives in Cork': { text: 'My sister lives in Cork' },
      'Memorise this: the gate number is 17': { text: 'The gate number is 17' },
      'Remember my licence runs out in May': { text: 'My licence runs out in May' },
      'Remember that the cleaner comes on Thursday': { text: 'The cleaner comes on Thursday' },
      'Remember my flight number, 207': { text: 'My flight number is 207' },
      'Make a note that the torch is in the shed': { text: 'The torch is in the shed' },
    },
  },
  {
    tool: 'memory_search',
    requests: {
      'What did I tell you about the garage?': { query: 'garage' },
      'Do you remember my shoe size?': { query: 'shoe size' },
      'Where did I say the torch is?': { query: 'torch' },
      'Did I mention my holiday plans?': { query: 'holiday plans' },
      "When is my sister's birthday?": { query: 'sister birthday' },
      'Which restaurant did I say I liked?': { query: 'restaurant' },
      'What do you know about my doctor?': { query: 'doctor' },
    },
  },
  {
    tool: 'forget',
    askedBy: /\b((?<!not |n't )forget|erase|wipe|delete|remove|unlearn)\b/i,
    requests: {
      'Forget what I said about Jo': { query: 'Jo' },
      'Forget my address': { query: 'address' },
      'Erase your memory of my old job': { query: 'old job' },
      'Delete what you remember about my illness': { query: 'illness' },
    },
  },
] satisfies ToolExamples[];
