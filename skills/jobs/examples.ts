// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'list_jobs',
    requests: {
      'Which background jobs are running?': {},
      'How is the research job going?': {},
    },
  },
  {
    tool: 'start_job',
    requests: {
      'Research heat pumps in the background': { task: 'Research heat pumps' },
      'Compare three laptops and tell me when you are done': { task: 'Compare three laptops' },
    },
  },
] satisfies ToolExamples[];
