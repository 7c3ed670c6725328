// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'run_readonly',
    requests: {
      'Run git log': { command: 'git log' },
      'Which kernel version is this?': { command: 'uname -r' },
      'How big is my Videos folder?': { command: 'du -sh ~/Videos' },
    },
  },
  {
    tool: 'run_command',
    askedBy: /\b(run|execute)\b/i,
    requests: {
      'Run the command make install': { command: 'make install' },
      'Execute ./backup.sh': { command: './backup.sh' },
    },
  },
] satisfies ToolExamples[];
