// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'add_to_list',
    requests: {
      'Add bread to the shopping list': { items: ['bread'], list: 'shopping' },
      'I need to buy onions and soap': { items: ['onions', 'soap'], list: 'shopping' },
      'We have run out of coffee': { items: ['coffee'], list: 'shopping' },
      'Put fix the gate on my to-do list': { items: ['fix the gate'], list: 'to-do' },
      'Add socks to the packing list': { items: ['socks'], list: 'packing' },
    },
  },
  {
    tool: 'read_list',
    requests: {
      'What is on my shopping list?': { list: 'shopping' },
      'Read my to-do list': { list: 'to-do' },
      'What groceries do we need?': { list: 'shopping' },
      'Which tasks are left to do?': { list: 'to-do' },
      'Show the packing list': { list: 'packing' },
    },
  },
  {
    tool: 'remove_from_list',
    askedBy: /\b(remove|off|delete|drop|scratch|strike|cross|rid of|out of|need)\b/i,
    requests: {
      'Remove bread from the shopping list': { items: ['bread'], list: 'shopping' },
      'Take soap off my list': { items: ['soap'] },
      'Strike fix the gate from the to-do list': { items: ['fix the gate'], list: 'to-do' },
    },
  },
  {
    tool: 'tick_off_list',
    requests: {
      'Tick the onions': { items: ['onions'] },
      'Mark fix the gate as done': { items: ['fix the gate'] },
    },
  },
  {
    tool: 'clear_list',
    askedBy: /\b(clear|empty|wipe|everything|reset)\b/i,
    requests: {
      'Clear the shopping list': { list: 'shopping' },
      'Empty my to-do list': { list: 'to-do' },
    },
  },
  {
    tool: 'delete_list',
    askedBy: /\b((delete|remove|trash|rid of) (the|my) (\S+ ){0,2}list)\b/i,
    requests: {
      'Delete the packing list': { list: 'packing' },
    },
  },
] satisfies ToolExamples[];
