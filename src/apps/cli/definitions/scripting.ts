import type { Format } from '../output.ts';
import type { JarvisCommand } from './jarvis-command.ts';
import { JSON_OPTION } from './options.ts';

export function addScriptingCommands(jarvis: JarvisCommand): void {
  jarvis
    .command('daemon')
    .description('Run Jarvis with no windows or sound.')
    .example('jarvis daemon', 'Runs routines, and answers other commands and D-Bus, until stopped.')
    .action(async () => (await import('../commands/daemon.ts')).daemon());

  jarvis
    .command('intent')
    .description('Show how a request is understood, without running it.')
    .argument('[text...]', 'The request. If you leave it out, each line of standard input is one.')
    .option(...JSON_OPTION)
    .example(
      'jarvis intent "set a timer for five minutes"',
      'Prints "timer.start seconds=300". A request that needs the model prints "none".',
    )
    .action(async (words: string[], options: Format) =>
      (await import('../commands/intent.ts')).intent(words, options),
    );

  jarvis
    .command('when')
    .description('Show which date and time a phrase means to Jarvis.')
    .argument('[text...]', 'The phrase. If you leave it out, each line of standard input is one.')
    .option('--now <time>', 'Pretend that it was said at this time, such as 2027-01-31T14:30.')
    .option(...JSON_OPTION)
    .example(
      'jarvis when "next Friday at 3 pm"',
      'Prints when a reminder for that time would ring.',
    )
    .action(async (words: string[], options: Format & { now?: string }) =>
      (await import('../commands/when.ts')).when(words, options),
    );

  jarvis
    .command('wake')
    .description('Test whether Jarvis hears its name in a recording.')
    .argument('<file...>', 'One or more sound files.')
    .option(...JSON_OPTION)
    .example('jarvis wake kitchen.wav', 'Prints the seconds at which Jarvis would have woken.')
    .action(async (files: string[], options: Format) =>
      (await import('../commands/wake.ts')).wake(files, options),
    );
}
