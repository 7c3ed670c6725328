import { Option } from 'commander';
import { collect } from '../arguments.ts';
import type { DecideOptions, MapOptions } from '../commands/map.ts';
import type { RunOptions } from '../commands/routines.ts';
import type { ValidateOptions } from '../commands/validate.ts';
import type { Format } from '../output.ts';
import type { JarvisCommand } from './jarvis-command.ts';
import { JSON_OPTION } from './options.ts';

const TARGET = [
  '--target <folder>',
  "Use this folder. The default is the project that you are in, or else Jarvis's workspace.",
] as const;

export function addProjectCommands(jarvis: JarvisCommand): void {
  addRoutineCommands(jarvis);
  addFolderCommands(jarvis);

  jarvis
    .command('validate')
    .description("Check a folder's routines and other Jarvis files for mistakes.")
    .option(...TARGET)
    .option(
      '--strict',
      'Also require "lane", "tool_profile" and "harness" in each routine, and a definition of each check that the system map names.',
    )
    .addOption(
      new Option(
        '--files <file...>',
        'Check these schedules or manifests instead of a folder.',
      ).conflicts('target'),
    )
    .option(...JSON_OPTION)
    .example(
      'jarvis validate --target ~/code/shop',
      "Names each mistake in that project's schedule, system map and adapters.",
    )
    .action(async (options: ValidateOptions) =>
      (await import('../commands/validate.ts')).validate(options),
    );

  addMapCommands(jarvis);
  addStackCommands(jarvis);
}

function addRoutineCommands(jarvis: JarvisCommand): void {
  const routines = jarvis
    .command('routines')
    .description('List or run the tasks that Jarvis does on a schedule.')
    .example('jarvis routines', 'Lists them. To make one, run "jarvis open routines".')
    .example('jarvis routines run briefing', 'Runs the routine named briefing now.');

  routines
    .command('list', { isDefault: true })
    .description('List the routines, with when each runs and what it may do.')
    .option(...TARGET)
    .option(...JSON_OPTION)
    .example('jarvis routines list --target ~/code/shop', "Lists that project's routines.")
    .action(async (options: RunOptions) => (await import('../commands/routines.ts')).list(options));

  routines
    .command('run')
    .description('Run a routine now, and print its result.')
    .argument('[name]', 'The name of the routine, as "jarvis routines" shows it.')
    .option('--task-file <file>', 'Run the task that this JSON file describes instead.')
    .option(...TARGET)
    .option(...JSON_OPTION)
    .example('jarvis routines run briefing', 'Runs the routine named briefing.')
    .action(async (name: string | undefined, options: RunOptions) =>
      (await import('../commands/routines.ts')).run(name, options),
    );
}

function addFolderCommands(jarvis: JarvisCommand): void {
  const projects = jarvis
    .command('projects')
    .description('List, add or remove your project folders.')
    .example('jarvis projects add ~/code/shop', 'Lets you ask about "my shop project".');

  projects
    .command('list', { isDefault: true })
    .description('List the project folders, with the servers and documents that each uses.')
    .option(...JSON_OPTION)
    .example('jarvis projects list', 'Prints the path of each project.')
    .action(async (options: Format) => (await import('../commands/projects.ts')).list(options));

  projects
    .command('add')
    .description('Add a project folder, and let its routines run.')
    .argument('<folder>', 'The folder that holds the project.')
    .example('jarvis projects add .', 'Adds the folder that you are in.')
    .action(async (folder: string) => (await import('../commands/projects.ts')).add(folder));

  projects
    .command('remove')
    .description('Stop treating a folder as a project.')
    .argument('<folder>', 'The folder, as "jarvis projects" shows it.')
    .example(
      'jarvis projects remove ~/code/shop',
      'Its routines no longer run. No file is deleted.',
    )
    .action(async (folder: string) => (await import('../commands/projects.ts')).remove(folder));
}

function addMapCommands(jarvis: JarvisCommand): void {
  const maps = jarvis
    .command('map')
    .summary("Read a project's map of its parts and their rules.")
    .description(
      "Read a project's system map, .harness/system.toml, which names its parts (components) and the rules that each must keep (invariants).",
    )
    .example('jarvis map brief', 'Gives an overview of the project that you are in.');
  const report = (
    name: 'brief' | 'checks' | 'explain' | 'inspect' | 'validate' | 'audit',
    description: string,
  ): JarvisCommand =>
    maps
      .command(name)
      .description(description)
      .option(...TARGET)
      .option(...JSON_OPTION)
      .action(async (options: MapOptions) => (await import('../commands/map.ts'))[name](options));

  report('brief', 'Show the components, their rules, and any unfinished change to a rule.').example(
    'jarvis map brief --target ~/code/shop',
    'Gives an overview of that project.',
  );
  report('checks', 'Show the rules to keep and the checks to run.')
    .option('--changed', 'Show only those for the files that git says have changed.')
    .example('jarvis map checks --changed', 'Shows what to check before you commit.');
  report('explain', 'Show which components a file belongs to, and why.')
    .requiredOption('--path <path>', "The file's path, starting from the project's folder.")
    .example('jarvis map explain --path src/cart.ts', 'Shows the rules that apply to that file.');
  report('inspect', 'Show which map file is in use.').example(
    'jarvis map inspect',
    "Tells you whether the project's map or your own is used.",
  );
  report('validate', 'Check the map, and the files that it names, for mistakes.')
    .option('--strict', 'Also require each check to be defined in .harness/profiles/.')
    .example('jarvis map validate --strict', 'Names each mistake with its line.');
  report('audit', 'Look for places where the map no longer fits the project.').example(
    'jarvis map audit',
    'Finds files in no component, rules with no evidence, and unused checks.',
  );

  maps
    .command('decide')
    .description('Record a decision to replace or remove one of the rules.')
    .argument('<decision>', 'What you decided, in one line.')
    .requiredOption('--invariant <id>', 'The rule, written as component-id.invariant-id.')
    .requiredOption('--reason <text>', 'Why the rule has to change.')
    .requiredOption(
      '--doc <path>',
      'A document that must be updated to match. Repeat it for each one.',
      collect,
    )
    .option('--replacement <text>', 'The new wording of the rule.')
    .option('--removal-rationale <text>', 'Why the rule is removed with nothing in its place.')
    .option('--previous <text>', 'The old wording, if the map no longer has it.')
    .option(
      '--evidence <text>',
      'A check or a review that supports the decision. Repeat it for each one.',
      collect,
    )
    .option('--spec-impact <text>', "How the decision affects the project's specification.")
    .addOption(
      new Option('--kind <kind>', 'The kind of decision. There is only one so far.').choices([
        'invariant-supersession',
      ]),
    )
    .option(...TARGET)
    .option(...JSON_OPTION)
    .example(
      'jarvis map decide "Allow guest orders" --invariant cart.needs-account --reason "Buyers leave at sign-up" --replacement "An order needs an email address" --doc .harness/system.toml',
      'Records the decision. It stays open until that document has changed.',
    )
    .action(async (decision: string, options: DecideOptions) =>
      (await import('../commands/map.ts')).decide(decision, options),
    );
}

function addStackCommands(jarvis: JarvisCommand): void {
  const stack = jarvis
    .command('stack')
    .description('Write or check a STACK.md, which describes an assistant.')
    .example('jarvis stack export', 'Prints a description of your Jarvis, with no secrets.');

  stack
    .command('export')
    .description("Print a STACK.md that lists your Jarvis's rules, tools and skills.")
    .option('--out <file>', 'Save it in this file instead of printing it.')
    .example('jarvis stack export --out STACK.md', 'Saves the description, with no secrets.')
    .action(async (options: { out?: string }) =>
      (await import('../commands/stack.ts')).exportStack(options),
    );

  stack
    .command('check')
    .description('Check a description of an assistant for mistakes and missing parts.')
    .argument('<file-or-folder>', 'A STACK.md, a harness.md, or a folder with a .harness/ bundle.')
    .option(...JSON_OPTION)
    .example('jarvis stack check STACK.md', 'Names the parts that it lacks.')
    .action(async (path: string, options: Format) =>
      (await import('../commands/stack.ts')).check(path, options),
    );
}
