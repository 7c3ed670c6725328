// Each command is imported only when it runs, so that a key binding starts quickly.
import { bugIn } from 'agent-harness/bugs';
import { Argument, Command, CommanderError, Option } from 'commander';
import { PAGES } from '../../protocol/constants.ts';
import { TRANSCRIPT_FORMATS } from '../../lib/audio/transcript.ts';
import { Exit, explain, Problem } from '../../lib/errors.ts';
import { useProxies } from '../../lib/network/use-proxies.ts';
import { VERSION } from '../../lib/version.ts';
import type { AskOptions } from './commands/ask.ts';
import type { CalendarOptions } from './commands/calendar.ts';
import type { KeyOptions } from './commands/control.ts';
import type { DryRunOptions } from './commands/dictate.ts';
import type { DictationAction } from './commands/dictations.ts';
import type { PullOptions } from './commands/models.ts';
import type { SayOptions } from './commands/say.ts';
import type { TranscribeOptions } from './commands/transcribe.ts';
import type { UndoOptions } from './commands/undo.ts';
import { collect } from './arguments.ts';
import type { DoctorOptions } from './commands/doctor.ts';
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
  // Chromium drops the "=" of an empty option on its way to the running app.
  .action(async (page = 'last') => (await import('./commands/start.ts')).start(String(page)));

jarvis
  .command('daemon')
  .description('run the assistant and its D-Bus service with no windows or audio')
  .action(async () => (await import('./commands/daemon.ts')).daemon());

jarvis
  .command('ask')
  .description('take one turn; piped input is attached as untrusted text')
  .argument('[text...]', 'the request; with none, it is read from stdin')
  .option('--audio <file>', 'take the request from a WAV, FLAC, Ogg, MP3 or M4A file')
  .option('--speak-to <file>', 'save the spoken reply as a WAV file')
  .option('--attach <file>', 'send a document or a picture with it; give each', collect)
  .option('--new', 'start a new conversation')
  .addOption(
    new Option(
      '--once',
      'answer with no history or memories, and leave the conversation alone',
    ).conflicts('new'),
  )
  .option('--model <name>', 'use this configured model')
  .option(...JSON_OPTION)
  .action(async (words: string[], options: AskOptions) =>
    (await import('./commands/ask.ts')).ask(words, options),
  );

const PRESS = new Option(
  '--press',
  'for a key binding: the key went down, and may be held to talk',
);
const RELEASE = new Option('--release', 'for a key binding: the key came up').conflicts('press');

jarvis
  .command('listen')
  .description('open the microphone of the running app')
  .option('--toggle', 'as the hotkey: stop instead, if Jarvis is listening, working or speaking')
  .addOption(PRESS)
  .addOption(RELEASE)
  .action(async (options: KeyOptions) =>
    (await import('./commands/control.ts')).actAsKey('listen', options),
  );

jarvis
  .command('stop')
  .description('end speech and work at once, except background jobs')
  .action(async () => (await import('./commands/control.ts')).stop());

jarvis
  .command('quit')
  .description('close the running app or daemon, and wait until it has gone')
  .action(async () => (await import('./commands/quit.ts')).quit());

jarvis
  .command('dictate')
  .description('type what you say into the focused application, or stop doing so')
  .addOption(PRESS)
  .addOption(RELEASE)
  .option('--dry-run', 'take each line of stdin as an utterance, and print the text that results')
  .option('--language <code>', 'with --dry-run: use the commands of this language')
  .option('--before <text>', 'with --dry-run: the text in front of the cursor')
  .action(async (options: DryRunOptions & KeyOptions & { dryRun?: boolean }, command: Command) => {
    if (options.dryRun) return (await import('./commands/dictate.ts')).dryRun(options);
    if ((options.language ?? options.before) !== undefined)
      command.error('error: --language and --before need --dry-run');
    return (await import('./commands/control.ts')).actAsKey('dictate', options);
  });

jarvis
  .command('dictations')
  .description('list your recent dictations, copy or type one again, or erase them')
  .addArgument(new Argument('[action]').choices(['list', 'copy', 'type', 'clear']).default('list'))
  .argument('[number]', 'which one to copy or type, where 1 is the latest', '1')
  .option('--json', 'print JSON')
  .action(async (action: DictationAction, number: string, format: Format) =>
    (await import('./commands/dictations.ts')).dictations(action, number, format),
  );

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
  .command('calendar')
  .description('list the events in your calendars')
  .option('--from <day>', 'the first day, such as 2027-01-31 or "tomorrow" (default: today)')
  .option('--days <number>', 'how many days, up to 3,660', '14')
  .option('--file <file>', 'read this .ics file or folder in place of your calendars')
  .option(...JSON_OPTION)
  .action(async (options: CalendarOptions) =>
    (await import('./commands/calendar.ts')).calendar(options),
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
  .description('print the words in sound or video files of up to 6 hours')
  .argument('<file...>')
  .addOption(
    new Option('--format <format>', "by default, what --out's ending says").choices(
      TRANSCRIPT_FORMATS,
    ),
  )
  .option('--out <file>', 'write to this file instead')
  .option(...JSON_OPTION)
  .action(async (files: string[], options: TranscribeOptions) =>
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

const mcp = jarvis.command('mcp').description('list MCP servers, and sign in to remote ones');

mcp
  .command('list', { isDefault: true })
  .description('list the servers in mcp.json, and say what was skipped there')
  .option(...JSON_OPTION)
  .action(async (options: Format) => (await import('./commands/mcp.ts')).list(options));

mcp
  .command('login')
  .description('sign in to a remote server with your browser')
  .argument('<name>')
  .option('--no-browser', 'only print the address to open')
  .action(async (name: string, options: { browser: boolean }) =>
    (await import('./commands/mcp.ts')).login(name, options),
  );

mcp
  .command('logout')
  .description('sign out of a remote server, and delete its tokens')
  .argument('<name>')
  .action(async (name: string) => (await import('./commands/mcp.ts')).logout(name));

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
  .description('try the microphone, model, desktop and accounts, and say how to fix each problem')
  .option(...JSON_OPTION)
  .option('--allow-paid', 'also try what may cost a little money, without asking')
  .addOption(
    new Option('--report', 'print a report for a bug, with nothing personal').conflicts('json'),
  )
  .action(async (options: DoctorOptions) => (await import('./commands/doctor.ts')).doctor(options));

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
