import type { Format } from '../output.ts';
import type { JarvisCommand } from './jarvis-command.ts';
import { JSON_OPTION } from './options.ts';

export function addHistoryCommands(jarvis: JarvisCommand): void {
  jarvis
    .command('activity')
    .description('List the actions that Jarvis took or was refused.')
    .option('-n, --count <number>', 'List this many of the latest actions, up to 10,000.', '100')
    .option(...JSON_OPTION)
    .example('jarvis activity -n 10', 'Shows the last ten, with who chose each and how it ended.')
    .action(async (options: Format & { count: string }) =>
      (await import('../commands/activity.ts')).activity(options),
    );

  addJobCommands(jarvis);

  jarvis
    .command('memory')
    .description('Look up what Jarvis remembers.')
    .example('jarvis memory search dentist', 'Finds what you have said about your dentist.')
    .command('search')
    .description("Search Jarvis's notes and all your past conversations.")
    .argument('<query...>', 'The words or the question to look for.')
    .option(...JSON_OPTION)
    .example('jarvis memory search "where did I park"', 'Prints each match and where it is from.')
    .action(async (words: string[], options: Format) =>
      (await import('../commands/memory.ts')).search(words.join(' '), options),
    );

  addApprovalCommands(jarvis);

  jarvis
    .command('privacy')
    .description('Show where each kind of data is sent.')
    .option(...JSON_OPTION)
    .example('jarvis privacy', 'Shows what stays on this computer and what goes to the internet.')
    .action(async (options: Format) => (await import('../commands/privacy.ts')).privacy(options));
}

function addJobCommands(jarvis: JarvisCommand): void {
  const jobs = jarvis
    .command('jobs')
    .description('List or cancel work that runs in the background.')
    .example('jarvis jobs', 'Lists the jobs with their numbers.')
    .example('jarvis jobs cancel 3', 'Stops job 3.');

  jobs
    .command('list', { isDefault: true })
    .description('List the jobs that are running, and the latest that have ended.')
    .option(...JSON_OPTION)
    .example('jarvis jobs list', "Shows each job's number, state, task and latest output.")
    .action(async (options: Format) => (await import('../commands/jobs.ts')).list(options));

  jobs
    .command('cancel')
    .description('Stop a running job.')
    .argument('<id>', 'The number of the job, as "jarvis jobs" shows it.')
    .option(...JSON_OPTION)
    .example('jarvis jobs cancel 3', 'Stops job 3.')
    .action(async (id: string, options: Format) =>
      (await import('../commands/jobs.ts')).cancel(id, options),
    );
}

function addApprovalCommands(jarvis: JarvisCommand): void {
  const approvals = jarvis
    .command('approvals')
    .description('List or take back what you let Jarvis do without asking.')
    .example('jarvis approvals', 'Lists the approvals with their numbers.')
    .example('jarvis approvals revoke 2', 'Takes back approval 2.');

  approvals
    .command('list', { isDefault: true })
    .description('List the commands, folders and tools that you have approved.')
    .option(...JSON_OPTION)
    .example('jarvis approvals list', "Shows each approval's number, and how long it lasts.")
    .action(async (options: Format) => (await import('../commands/approvals.ts')).list(options));

  approvals
    .command('revoke')
    .description('Take back approvals, so that Jarvis asks you again.')
    .argument('<id...>', 'The numbers of the approvals, as "jarvis approvals" shows them.')
    .example('jarvis approvals revoke 2 5', 'Takes back approvals 2 and 5.')
    .action(async (ids: string[]) => (await import('../commands/approvals.ts')).revoke(ids));
}
