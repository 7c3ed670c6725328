import { bugIn } from 'agent-harness/bugs';
import { CommanderError } from 'commander';
import { Exit, explain, Problem } from '../../lib/errors.ts';
import { useProxies } from '../../lib/network/use-proxies.ts';
import { defineProgram } from './definitions/program.ts';
import { tell } from './output.ts';

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') tell(`jarvis: ${explain(error)}`);
  process.exit(error.code === 'EPIPE' ? 0 : Exit.failed);
});

try {
  await useProxies(process.env);
  if (process.argv.length > 2)
    await defineProgram().parseAsync(process.argv.slice(2), { from: 'user' });
  else await (await import('./commands/start.ts')).start();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : Exit.usage;
  else {
    using _ = bugIn(error) && (await import('./bug-log.ts')).openBugLog();
    tell(`jarvis: ${explain(error)}`);
    process.exitCode = error instanceof Problem ? error.exit : Exit.failed;
  }
}
