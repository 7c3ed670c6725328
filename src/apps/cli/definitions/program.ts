// Each command's code is imported only when it runs, so that a key binding starts quickly.
import { VERSION } from '../../../lib/version.ts';
import { addEverydayCommands } from './everyday.ts';
import { addHistoryCommands } from './history.ts';
import { JarvisCommand } from './jarvis-command.ts';
import { addProjectCommands } from './projects.ts';
import { addScriptingCommands } from './scripting.ts';
import { addSetupCommands } from './setup.ts';
import { addSpeechCommands } from './speech.ts';

/** Defines the `jarvis` command, with all its subcommands and their help. */
export function defineProgram(): JarvisCommand {
  const jarvis = new JarvisCommand('jarvis')
    .description(
      'Jarvis is a voice assistant for the Linux desktop. Run it with no command to start the app, or to bring it to the front.',
    )
    .version(VERSION, '-V, --version', 'Print the version of Jarvis.')
    .helpOption('-h, --help', 'Show this help.')
    // The names alone leave room for each description on one line.
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride()
    .showHelpAfterError('Add --help to see how it is used.')
    .example('jarvis', 'Starts Jarvis. With no display, you type to it in the terminal.')
    .example('jarvis ask "Set a timer for ten minutes"', 'Makes one request.')
    .example('jarvis help ask', 'Explains the ask command, with examples.');

  addEverydayCommands(jarvis.commandsGroup('Everyday commands:'));
  addSpeechCommands(jarvis.commandsGroup('Dictation and speech:'));
  addHistoryCommands(jarvis.commandsGroup('What Jarvis has done and may do:'));
  addSetupCommands(jarvis.commandsGroup('Setting up and fixing problems:'));
  addProjectCommands(jarvis.commandsGroup('Routines and projects:'));
  addScriptingCommands(jarvis.commandsGroup('For scripts and testing:'));

  for (const parent of [jarvis.commandsGroup('Help:'), ...jarvis.commands])
    if (parent.commands.length > 0)
      parent.helpCommand('help [command]', 'Explain a command, with examples.');
  return jarvis;
}
