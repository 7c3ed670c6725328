// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'list_jobs',
    requests: {
      'Which background jobs are running?': {},
      'How is the research job going?': {},
      'Is the background job done?': {},
      'List my jobs': {},
      'What are you working on in the background?': {},
      'Any progress on that research?': {},
      'Show the result of the last job': {},
      'Status of your tasks': {},
    },
  },
  {
    tool: 'start_job',
    requests: {
      'Research heat pumps in the background': { task: 'Research heat pumps' },
      'Compare three laptops and tell me when you are done': { task: 'Compare three laptops' },
      'Research standing desks and get back to me': { task: 'Research standing desks' },
      'In the background, plan a trip to Wales': { task: 'plan a trip to Wales' },
      'Look into pensions and report when ready': { task: 'Look into pensions' },
      'Start a job to compare phone plans': { task: 'compare phone plans' },
      'Take your time and investigate solar grants': { task: 'investigate solar grants' },
      'Do a deep dive on sleep apps while I work': { task: 'Do a deep dive on sleep apps' },
      "Find the best tent and let me know when it's done": { task: 'Find the best tent' },
      'Work on a reading plan and tell me when you finish': { task: 'a reading plan' },
      'Go away and study mortgage rates': { task: 'study mortgage rates' },
    },
  },
  {
    tool: 'cancel_job',
    askedBy: /\b(cancel|stop|abort|kill|end|drop)\b/i,
    requests: {
      'Cancel the background job': {},
      'Stop the research': {},
      'Abort that job': {},
      'Kill all background jobs': { all: true },
      "Drop the task you're working on": {},
      'Cancel job 2': { id: 2 },
    },
  },
] satisfies ToolExamples[];
