// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'run_readonly',
    requests: {
      'Run git log': { command: 'git log' },
      'Which kernel version is this?': { command: 'uname -r' },
      'How big is my Videos folder?': { command: 'du -sh ~/Videos' },
      'Show git status': { command: 'git status' },
      "What's my hostname?": { command: 'hostname' },
      'How long has the computer been up?': { command: 'uptime' },
      'Show my network address': { command: 'ip addr' },
      'Which Python version is installed?': { command: 'python3 --version' },
      'Which user am I logged in as?': { command: 'whoami' },
      'How many CPU cores do I have?': { command: 'nproc' },
      'Which Linux distro is this?': { command: 'cat /etc/os-release' },
      'Run df -h': { command: 'df -h' },
      'How much space does Downloads take?': { command: 'du -sh ~/Downloads' },
    },
  },
  {
    tool: 'run_command',
    askedBy: /\b(run|execute)\b/i,
    requests: {
      'Run the command make install': { command: 'make install' },
      'Execute ./backup.sh': { command: './backup.sh' },
      'Run npm install': { command: 'npm install' },
      'Execute git pull': { command: 'git pull' },
      'Run the script ./deploy.sh': { command: './deploy.sh' },
      'Run make clean in the shell': { command: 'make clean' },
      'Execute the command touch done': { command: 'touch done' },
      'In a terminal, run cargo build': { command: 'cargo build' },
    },
  },
] satisfies ToolExamples[];
