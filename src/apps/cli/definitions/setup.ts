import { Argument, Option } from 'commander';
import type { DoctorOptions } from '../commands/doctor.ts';
import type { PullOptions } from '../commands/models.ts';
import type { Format } from '../output.ts';
import type { JarvisCommand } from './jarvis-command.ts';
import { JSON_OPTION } from './options.ts';

export function addSetupCommands(jarvis: JarvisCommand): void {
  jarvis
    .command('doctor')
    .description('Find problems, and say how to fix them.')
    .option('--allow-paid', 'Also run the checks that may cost a little money, without asking.')
    .addOption(
      new Option(
        '--report',
        'Print the findings for a bug report, with your keys, name and paths taken out.',
      ).conflicts('json'),
    )
    .option(...JSON_OPTION)
    .example('jarvis doctor', 'Tests the microphone, the model, the desktop and your accounts.')
    .example('jarvis doctor --report > report.txt', 'Saves a report to send with a bug.')
    .action(async (options: DoctorOptions) =>
      (await import('../commands/doctor.ts')).doctor(options),
    );

  addModelCommands(jarvis);

  jarvis
    .command('skills')
    .description('List the built-in skills and those that you installed.')
    .option(...JSON_OPTION)
    .example('jarvis skills', 'Shows the name of each skill and what it is for.')
    .action(async (options: Format) => (await import('../commands/skills.ts')).skills(options));

  jarvis
    .command('tools')
    .description('List the tools that the model can use.')
    .option(...JSON_OPTION)
    .example('jarvis tools', 'Shows each tool, what it may change and what it is for.')
    .action(async (options: Format) => (await import('../commands/tools.ts')).tools(options));

  addMcpCommands(jarvis);

  jarvis
    .command('integrate')
    .description("Add Jarvis to your desktop's application menu.")
    .example(
      'jarvis integrate',
      'Adds a launcher, an icon and a systemd unit, as installing a package would.',
    )
    .action(async () => (await import('../commands/integrate.ts')).integrate());

  jarvis
    .command('completion')
    .description('Print a script that lets Tab complete these commands.')
    .addArgument(
      new Argument('<shell>', 'The shell that you use.').choices(['bash', 'zsh', 'fish']),
    )
    .example(
      'jarvis completion fish > ~/.config/fish/completions/jarvis.fish',
      'Turns on completion in fish.',
    )
    .example('jarvis completion bash >> ~/.bashrc', 'Turns on completion in bash.')
    .action(async (shell: 'bash' | 'zsh' | 'fish') => {
      (await import('../commands/completion.ts')).completion(shell, jarvis);
    });
}

function addModelCommands(jarvis: JarvisCommand): void {
  const models = jarvis
    .command('models')
    .description('List, download, check or remove models and voices.')
    .example('jarvis models', 'Lists what is installed and what you can download.')
    .example('jarvis models pull', 'Downloads everything that your settings need.');

  models
    .command('list', { isDefault: true })
    .description('List the models that can answer you, and those that you can download.')
    .option(...JSON_OPTION)
    .example('jarvis models list', 'Shows the id, size and licence of each download.')
    .action(async (options: Format) => (await import('../commands/models.ts')).list(options));

  models
    .command('pull')
    .description('Download models or voices.')
    .argument('[id...]', 'Ids from "jarvis models". With none, it gets what your settings need.')
    .option('--from <folder>', 'Copy the files from this folder instead of downloading them.')
    .option('--no-language-model', 'With no id, skip the language model until it is first used.')
    .option('--small', 'With no id, get only the small models that Jarvis needs to start.')
    .example('jarvis models pull', 'Downloads everything that your settings need.')
    .example('jarvis models pull de_DE-thorsten-medium', 'Downloads a German voice.')
    .action(async (ids: string[], options: PullOptions) =>
      (await import('../commands/models.ts')).pull(ids, options),
    );

  models
    .command('verify')
    .description('Check that downloaded models are not damaged.')
    .argument('[id...]', 'Ids from "jarvis models". With none, it checks all that are installed.')
    .option(...JSON_OPTION)
    .example('jarvis models verify', 'Compares the files with their checksums.')
    .action(async (ids: string[], options: Format) =>
      (await import('../commands/models.ts')).verify(ids, options),
    );

  models
    .command('remove')
    .description('Delete downloaded models or voices, to free space.')
    .argument('<id...>', 'Ids from "jarvis models".')
    .example('jarvis models remove de_DE-thorsten-medium', 'Deletes that German voice.')
    .action(async (ids: string[]) => (await import('../commands/models.ts')).remove(ids));
}

function addMcpCommands(jarvis: JarvisCommand): void {
  const NAME = 'The name of the server, as "jarvis mcp" shows it.';
  const mcp = jarvis
    .command('mcp')
    .description('List or sign in to MCP servers, which add tools.')
    .example('jarvis mcp', 'Lists your servers. To add one, run "jarvis open servers".')
    .example('jarvis mcp login wiki', 'Signs in to the server named wiki.');

  mcp
    .command('list', { isDefault: true })
    .description('List your MCP servers, and any problems with their settings.')
    .option(...JSON_OPTION)
    .example('jarvis mcp list', 'Shows whether each is local or remote, and if you are signed in.')
    .action(async (options: Format) => (await import('../commands/mcp.ts')).list(options));

  mcp
    .command('login')
    .description('Sign in to a remote server with your browser.')
    .argument('<name>', NAME)
    .option('--no-browser', 'Print the address of the sign-in page without opening it.')
    .example('jarvis mcp login wiki', 'Opens the sign-in page of the server named wiki.')
    .action(async (name: string, options: { browser: boolean }) =>
      (await import('../commands/mcp.ts')).login(name, options),
    );

  mcp
    .command('logout')
    .description('Sign out of a remote server.')
    .argument('<name>', NAME)
    .example('jarvis mcp logout wiki', 'Signs out, and deletes the saved sign-in.')
    .action(async (name: string) => (await import('../commands/mcp.ts')).logout(name));
}
