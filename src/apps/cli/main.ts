// Each command is imported only when it runs, so that a key binding starts quickly.
import { bugIn } from 'agent-harness/bugs';
import { Argument, Command, CommanderError, Option } from 'commander';
import { PAGES } from '../../protocol/constants.ts';
import { Exit, explain, Problem } from '../../lib/errors.ts';
import { useProxies } from '../../lib/network/use-proxies.ts';
import { VERSION } from '../../lib/version.ts';
import type { AskOptions } from './commands/ask.ts';
import type { PullOptions } from './commands/models.ts';
import type { SayOptions } from './commands/say.ts';
import type { UndoOptions } from './commands/undo.ts';
import { JSON_OPTION, tell, type Format } from './output.ts';
import { addProjectCommands } from './project-commands.ts';

const jarvis = new Command('jarvis')
  .description(
    'A voice assistant for the Linux desktop. With no command, starts or raises the tray app.',
  )
  .version(VERSION)
  .helpCommand(true)
  .exitOverride()
  .showHelpAfterError('Add --help to see how it is used.');

jarvis
  .command('open')
  .description('open the main window')
  .addArgument(new Argument('[page]').choices(PAGES))
  .action(async (page = '') => (await import('./commands/start.ts')).start(String(page)));

jarvis
  .command('daemon')
  .description('run the assistant and its D-Bus service with no windows or audio')
  .action(async () => (await import('./commands/daemon.ts')).daemon());

jarvis
  .command('ask')
  .description('take one turn; piped input is attached as untrusted text')
  .argument('[text...]', 'the request')
  .option('--audio <file>', 'take the request from a WAV, FLAC, Ogg, MP3 or M4A file')
  .option('--speak-to <file>', 'save the spoken reply as a WAV file')
  .option('--new', 'start a new conversation')
  .option('--model <name>', 'use this configured model')
  .option(...JSON_OPTION)
  .action(async (words: string[], options: AskOptions) =>
    (await import('./commands/ask.ts')).ask(words, options),
  );

jarvis
  .command('listen')
  .description('open the microphone of the running app')
  .option('--toggle', 'as the hotkey: stop instead, if Jarvis is listening, working or speaking')
  .action(async (options: { toggle?: boolean }) =>
    (await import('./commands/control.ts')).listen(options),
  );

jarvis
  .command('stop')
  .description('end speech and work at once, except background jobs')
  .action(async () => (await import('./commands/control.ts')).control('Stop'));

jarvis
  .command('dictate')
  .description('type what you say into the focused application, or stop doing so')
  .action(async () => (await import('./commands/control.ts')).control('Dictate'));

jarvis
  .command('mute')
  .description('close the microphone, or let it open again')
  .addArgument(new Argument('[state]').choices(['on', 'off', 'toggle']).default('toggle'))
  .action(async (state: 'on' | 'off' | 'toggle') =>
    (await import('./commands/control.ts')).mute(state),
  );

jarvis
  .command('wake')
  .description('print when the wake word is heard in recordings')
  .argument('<file...>')
  .option(...JSON_OPTION)
  .action(async (files: string[], options: Format) =>
    (await import('./commands/wake.ts')).wake(files, options),
  );

jarvis
  .command('intent')
  .description('show the instant command in a text, or in each line of stdin, and run nothing')
  .argument('[text...]')
  .option(...JSON_OPTION)
  .action(async (words: string[], options: Format) =>
    (await import('./commands/intent.ts')).intent(words, options),
  );

jarvis
  .command('when')
  .description('show how a phrase of time, or each line of stdin, is read for a reminder')
  .argument('[text...]')
  .option('--now <time>', 'read it as if said at this time, such as 2027-01-31T14:30')
  .option(...JSON_OPTION)
  .action(async (words: string[], options: Format & { now?: string }) =>
    (await import('./commands/when.ts')).when(words, options),
  );

jarvis
  .command('status')
  .description('print the state of the running app')
  .option('--follow', 'print a line at each change')
  .option('--waybar', "print JSON for Waybar's custom module")
  .option(...JSON_OPTION)
  .action(async (options: Format) => (await import('./commands/status.ts')).status(options));

jarvis
  .command('transcribe')
  .description('print the words in WAV, FLAC, Ogg, MP3 or M4A files')
  .argument('<file...>')
  .option(...JSON_OPTION)
  .action(async (files: string[], options: Format) =>
    (await import('./commands/transcribe.ts')).transcribe(files, options),
  );

jarvis
  .command('say')
  .description('speak a text')
  .argument('[text...]')
  .option('--out <file>', 'save it as a WAV file instead')
  .addOption(
    new Option(
      '--words',
      'print the words that would be said instead; with no text, a line for each line of stdin',
    ).conflicts('out'),
  )
  .action(async (words: string[], options: SayOptions) =>
    (await import('./commands/say.ts')).say(words, options),
  );

jarvis
  .command('tools')
  .description('list the tools that the model can call')
  .option(...JSON_OPTION)
  .action(async (options: Format) => (await import('./commands/tools.ts')).tools(options));

jarvis
  .command('skills')
  .description("list Jarvis's own skills and those that you installed")
  .option(...JSON_OPTION)
  .action(async (options: Format) => (await import('./commands/skills.ts')).skills(options));

jarvis
  .command('undo')
  .description('reverse your latest turn that changed something')
  .option('--routine <name>', "reverse that routine's latest run instead")
  .option(...JSON_OPTION)
  .action(async (options: UndoOptions) => (await import('./commands/undo.ts')).undo(options));

jarvis
  .command('activity')
  .description('list the calls, who asked for each, and how the gate decided')
  .option('-n, --count <number>', 'how many of the latest, up to 10,000', '100')
  .option(...JSON_OPTION)
  .action(async (options: Format & { count: string }) =>
    (await import('./commands/activity.ts')).activity(options),
  );

const jobs = jarvis.command('jobs').description('list and cancel background jobs');

jobs
  .command('list', { isDefault: true })
  .description('list the jobs that are running, and the latest that have ended')
  .option(...JSON_OPTION)
  .action(async (options: Format) => (await import('./commands/jobs.ts')).list(options));

jobs
  .command('cancel')
  .description('stop a running job')
  .argument('<id>', 'the number that "jarvis jobs" shows')
  .option(...JSON_OPTION)
  .action(async (id: string, options: Format) =>
    (await import('./commands/jobs.ts')).cancel(id, options),
  );

const approvals = jarvis.command('approvals').description('list and revoke lasting approvals');

approvals
  .command('list', { isDefault: true })
  .description('list the approvals in force')
  .option(...JSON_OPTION)
  .action(async (options: Format) => (await import('./commands/approvals.ts')).list(options));

approvals
  .command('revoke')
  .description('end approvals')
  .argument('<id...>')
  .action(async (ids: string[]) => (await import('./commands/approvals.ts')).revoke(ids));

jarvis
  .command('memory')
  .description('what Jarvis remembers')
  .command('search')
  .description('search the notes and all past conversations')
  .argument('<query...>')
  .option(...JSON_OPTION)
  .action(async (words: string[], options: Format) =>
    (await import('./commands/memory.ts')).search(words.join(' '), options),
  );

const models = jarvis.command('models').description('list, pull, verify and remove models');

models
  .command('list', { isDefault: true })
  .description('list the models to answer with, and the catalogue')
  .option(...JSON_OPTION)
  .action(async (options: Format) => (await import('./commands/models.ts')).list(options));

models
  .command('pull')
  .description('download models, or with no id those that the settings call for')
  .argument('[id...]')
  .option('--from <folder>', 'take the files from a local folder')
  .option('--no-language-model', 'with no id, leave the language model to its first use')
  .option('--small', 'with no id, get only the small models that a first start needs')
  .action(async (ids: string[], options: PullOptions) =>
    (await import('./commands/models.ts')).pull(ids, options),
  );

models
  .command('verify')
  .description('check installed models against their checksums')
  .argument('[id...]')
  .option(...JSON_OPTION)
  .action(async (ids: string[], options: Format) =>
    (await import('./commands/models.ts')).verify(ids, options),
  );

models
  .command('remove')
  .description('delete installed models')
  .argument('<id...>')
  .action(async (ids: string[]) => (await import('./commands/models.ts')).remove(ids));

jarvis
  .command('doctor')
  .description('check the audio, models, provider and desktop, and say how to fix each problem')
  .option(...JSON_OPTION)
  .action(async (options: Format) => (await import('./commands/doctor.ts')).doctor(options));

jarvis
  .command('integrate')
  .description('add a launcher, an icon and a systemd unit for this user, as a package would')
  .action(async () => (await import('./commands/integrate.ts')).integrate());

jarvis
  .command('completion')
  .description('print the completions for a shell')
  .addArgument(new Argument('<shell>').choices(['bash', 'zsh', 'fish']))
  .action(async (shell: 'bash' | 'zsh' | 'fish') => {
    (await import('./commands/completion.ts')).completion(shell, jarvis);
  });

addProjectCommands(jarvis);

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') tell(`jarvis: ${explain(error)}`);
  process.exit(error.code === 'EPIPE' ? 0 : Exit.failed);
});

try {
  await useProxies(process.env);
  if (process.argv.length > 2) await jarvis.parseAsync(process.argv.slice(2), { from: 'user' });
  else await (await import('./commands/start.ts')).start();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : Exit.usage;
  else {
    using _ = bugIn(error) && (await import('./bug-log.ts')).openBugLog();
    tell(`jarvis: ${explain(error)}`);
    process.exitCode = error instanceof Problem ? error.exit : Exit.failed;
  }
}
