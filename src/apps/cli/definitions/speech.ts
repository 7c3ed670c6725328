import { Argument, Option, type Command } from 'commander';
import { TRANSCRIPT_FORMATS } from '../../../lib/audio/transcript.ts';
import type { KeyOptions } from '../commands/control.ts';
import type { DryRunOptions } from '../commands/dictate.ts';
import type { DictationAction } from '../commands/dictations.ts';
import type { SayOptions } from '../commands/say.ts';
import type { TranscribeOptions } from '../commands/transcribe.ts';
import type { Format } from '../output.ts';
import type { JarvisCommand } from './jarvis-command.ts';
import { JSON_OPTION, PRESS, RELEASE } from './options.ts';

export function addSpeechCommands(jarvis: JarvisCommand): void {
  jarvis
    .command('dictate')
    .description('Start or stop typing what you say into the window in front.')
    .addOption(PRESS)
    .addOption(RELEASE)
    .option(
      '--dry-run',
      'Treat each line of standard input as something you said, and print what would be typed.',
    )
    .option('--language <code>', 'With --dry-run, use the spoken commands of this language.')
    .option('--before <text>', 'With --dry-run, pretend that this text comes before the cursor.')
    .example('jarvis dictate', 'Starts dictation. Run it again to stop.')
    .example(
      'echo "hello comma world" | jarvis dictate --dry-run',
      'Shows how spoken punctuation is typed, without using the microphone.',
    )
    .action(
      async (options: DryRunOptions & KeyOptions & { dryRun?: boolean }, command: Command) => {
        if (options.dryRun) return (await import('../commands/dictate.ts')).dryRun(options);
        if ((options.language ?? options.before) !== undefined)
          command.error('error: --language and --before need --dry-run');
        return (await import('../commands/control.ts')).actAsKey('dictate', options);
      },
    );

  jarvis
    .command('dictations')
    .description('List, reuse or erase your recent dictations.')
    .addArgument(
      new Argument('[action]', 'List them, copy one, type one again, or erase them all.')
        .choices(['list', 'copy', 'type', 'clear'])
        .default('list'),
    )
    .argument('[number]', 'The one to copy or type, where 1 is the latest.', '1')
    .option(...JSON_OPTION)
    .example('jarvis dictations', 'Lists them with their numbers.')
    .example('jarvis dictations copy 2', 'Copies the one before the latest to the clipboard.')
    .action(async (action: DictationAction, number: string, format: Format) =>
      (await import('../commands/dictations.ts')).dictations(action, number, format),
    );

  jarvis
    .command('transcribe')
    .description('Turn the speech in a recording into text or subtitles.')
    .argument('<file...>', 'One or more sound or video files, each up to 6 hours long.')
    .option('--out <file>', 'Save the result in this file instead of printing it.')
    .addOption(
      new Option(
        '--format <format>',
        'Write plain text or subtitles. If you leave it out, the ending of the --out file decides.',
      ).choices(TRANSCRIPT_FORMATS),
    )
    .option(...JSON_OPTION)
    .example('jarvis transcribe meeting.mp3', 'Prints what was said.')
    .example('jarvis transcribe talk.mp4 --out talk.srt', 'Saves subtitles for a video.')
    .action(async (files: string[], options: TranscribeOptions) =>
      (await import('../commands/transcribe.ts')).transcribe(files, options),
    );

  jarvis
    .command('say')
    .description('Read some text aloud.')
    .argument('[text...]', 'The text to say.')
    .option('--out <file>', 'Save the speech as a WAV file instead of playing it.')
    .addOption(
      new Option(
        '--words',
        'Print the words that would be said. With no text, do so for each line of standard input.',
      ).conflicts('out'),
    )
    .example(
      'make && jarvis say "The build has finished"',
      'Tells you when a long command is done.',
    )
    .example('jarvis say --words "It is 21°C"', 'Shows how numbers and symbols are read out.')
    .action(async (words: string[], options: SayOptions) =>
      (await import('../commands/say.ts')).say(words, options),
    );
}
