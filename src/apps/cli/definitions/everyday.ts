import { Argument, Option } from 'commander';
import { PAGES } from '../../../protocol/constants.ts';
import { collect } from '../arguments.ts';
import type { AskOptions } from '../commands/ask.ts';
import type { CalendarOptions } from '../commands/calendar.ts';
import type { KeyOptions } from '../commands/control.ts';
import type { UndoOptions } from '../commands/undo.ts';
import type { Format } from '../output.ts';
import type { JarvisCommand } from './jarvis-command.ts';
import { JSON_OPTION, PRESS, RELEASE } from './options.ts';

export function addEverydayCommands(jarvis: JarvisCommand): void {
  jarvis
    .command('ask')
    .description('Ask Jarvis something, and print its answer.')
    .argument('[text...]', 'Your request. If you leave it out, it is read from standard input.')
    .option(
      '--attach <file>',
      'Send a document or a picture too. Repeat it for each file.',
      collect,
    )
    .option('--new', 'Start a new conversation instead of continuing the current one.')
    .addOption(
      new Option(
        '--once',
        'Answer without your history or memories, and leave the current conversation as it is.',
      ).conflicts('new'),
    )
    .option('--model <name>', 'Answer with this model. "jarvis models" lists the names.')
    .option('--audio <file>', 'Take the request from a WAV, FLAC, Ogg, MP3 or M4A recording.')
    .option('--speak-to <file>', 'Save the spoken answer as a WAV file.')
    .option(...JSON_OPTION)
    .example('jarvis ask "What is on my calendar tomorrow?"', 'Continues the current conversation.')
    .example(
      'jarvis ask --new "When is this due?" --attach invoice.pdf',
      'Starts a new conversation about a document.',
    )
    .example(
      'git diff | jarvis ask --once "Summarise this change"',
      'Attaches the piped text, which is treated as untrusted, like a web page.',
    )
    .action(async (words: string[], options: AskOptions) =>
      (await import('../commands/ask.ts')).ask(words, options),
    );

  jarvis
    .command('open')
    .description('Open the main window.')
    .addArgument(
      new Argument(
        '[page]',
        'The page to show. "servers" is MCP servers, and "doctor" is Troubleshooting.',
      ).choices(PAGES),
    )
    .example('jarvis open', 'Opens the window, and starts Jarvis first if it is not running.')
    .example('jarvis open voice', 'Opens the settings for the voice and the microphone.')
    // Chromium drops the "=" of an empty option on its way to the running app.
    .action(async (page = 'last') => (await import('../commands/start.ts')).start(String(page)));

  jarvis
    .command('listen')
    .description('Make Jarvis listen for a spoken request.')
    .option('--toggle', 'Act like the hotkey: stop Jarvis if it is listening, working or speaking.')
    .addOption(PRESS)
    .addOption(RELEASE)
    .example('jarvis listen', 'Opens the microphone. The app must be running.')
    .example('jarvis listen --toggle', "Bind this to a key in your desktop's keyboard settings.")
    .action(async (options: KeyOptions) =>
      (await import('../commands/control.ts')).actAsKey('listen', options),
    );

  jarvis
    .command('stop')
    .description('Stop what Jarvis is saying or doing.')
    .example(
      'jarvis stop',
      'Stops speech, a ringing alarm and your requests. Background jobs go on.',
    )
    .action(async () => (await import('../commands/control.ts')).stop());

  jarvis
    .command('mute')
    .description('Mute or unmute the microphone for Jarvis.')
    .addArgument(
      new Argument('[state]', '"on" mutes, "off" unmutes, and "toggle" switches between them.')
        .choices(['on', 'off', 'toggle'])
        .default('toggle'),
    )
    .example('jarvis mute on', 'Jarvis hears nothing until you unmute it.')
    .action(async (state: 'on' | 'off' | 'toggle') =>
      (await import('../commands/control.ts')).mute(state),
    );

  jarvis
    .command('undo')
    .description('Undo your last request that changed something.')
    .option('--routine <name>', 'Undo the last run of this routine instead.')
    .option(...JSON_OPTION)
    .example('jarvis undo', 'Puts back a file that Jarvis has just edited, moved or deleted.')
    .action(async (options: UndoOptions) => (await import('../commands/undo.ts')).undo(options));

  jarvis
    .command('calendar')
    .description('List the events in your calendars.')
    .option('--from <day>', 'Start on this day instead of today, such as 2027-01-31 or "tomorrow".')
    .option('--days <number>', 'List this many days, up to 3,660.', '14')
    .option('--file <file>', 'Read this .ics file, or a folder of them, instead of your calendars.')
    .option(...JSON_OPTION)
    .example('jarvis calendar', 'Lists the next two weeks.')
    .example('jarvis calendar --from tomorrow --days 1', "Lists tomorrow's events.")
    .action(async (options: CalendarOptions) =>
      (await import('../commands/calendar.ts')).calendar(options),
    );

  jarvis
    .command('status')
    .description('Show whether Jarvis is running, and what it is doing.')
    .option('--follow', 'Keep running, and print a new line whenever that changes.')
    .option('--waybar', 'Print JSON for a custom module of the Waybar status bar.')
    .option(...JSON_OPTION)
    .example(
      'jarvis status',
      'Prints off, idle, listening, thinking, speaking, confirming or acting.',
    )
    .example('jarvis status --follow --waybar', 'Keeps a status bar up to date.')
    .action(async (options: Format) => (await import('../commands/status.ts')).status(options));

  jarvis
    .command('quit')
    .description('Close Jarvis, and wait until it has closed.')
    .example('jarvis quit && jarvis', 'Restarts Jarvis.')
    .action(async () => (await import('../commands/quit.ts')).quit());
}
