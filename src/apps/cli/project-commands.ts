import { Option, type Command } from 'commander';
import { collect } from './arguments.ts';
import type { DecideOptions, MapOptions } from './commands/map.ts';
import type { RunOptions } from './commands/routines.ts';
import type { ValidateOptions } from './commands/validate.ts';
import { JSON_OPTION, type Format } from './output.ts';

const TARGET = [
  '--target <folder>',
  'a folder, in place of the attached project that you are in, or else the workspace',
] as const;
const STRICT = [
  '--strict',
  'require every harness key, and a profile for every check label',
] as const;

/** Adds the commands for projects, routines and manifests. */
export function addProjectCommands(jarvis: Command): void {
  const reporting = (
    parent: Command,
    name: string,
    description: string,
    isDefault = false,
  ): Command =>
    parent
      .command(name, { isDefault })
      .description(description)
      .option(...JSON_OPTION);

  const projects = jarvis
    .command('projects')
    .description('the folders whose routines and manifests Jarvis reads');
  reporting(projects, 'list', 'list them, with the adapters that each has chosen', true).action(
    async (options: Format) => (await import('./commands/projects.ts')).list(options),
  );
  for (const [verb, description] of [
    ['add', 'attach a folder, and let its routines run'],
    ['remove', 'detach a folder'],
  ] as const)
    projects
      .command(verb)
      .description(description)
      .argument('<folder>')
      .action(async (folder: string) => (await import('./commands/projects.ts'))[verb](folder));

  const routines = jarvis.command('routines').description('list and run routines');
  reporting(routines, 'list', 'list the routines of a folder', true)
    .option(...TARGET)
    .action(async (options: RunOptions) => (await import('./commands/routines.ts')).list(options));
  reporting(routines, 'run', 'run one now')
    .argument('[name]')
    .option('--task-file <file>', 'run the task in a JSON file')
    .option(...TARGET)
    .action(async (name: string | undefined, options: RunOptions) =>
      (await import('./commands/routines.ts')).run(name, options),
    );

  reporting(jarvis, 'validate', "check a folder's schedule, system map and manifests")
    .option(...TARGET)
    .option(...STRICT)
    .addOption(new Option('--files <file...>', 'check these manifests instead').conflicts('target'))
    .action(async (options: ValidateOptions) =>
      (await import('./commands/validate.ts')).validate(options),
    );

  const maps = jarvis.command('map').description("read a project's system map");
  const map = (
    name: 'brief' | 'checks' | 'explain' | 'inspect' | 'validate' | 'audit',
    description: string,
  ): Command =>
    reporting(maps, name, description)
      .option(...TARGET)
      .action(async (options: MapOptions) => (await import('./commands/map.ts'))[name](options));
  map('brief', 'show the components, their invariants and the open supersessions');
  map('checks', 'show the invariants and check labels that apply').option(
    '--changed',
    'only for the files that git says have changed',
  );
  map('explain', 'show why a path matches components').requiredOption(
    '--path <path>',
    "from the project's root",
  );
  map('inspect', 'show which map is active');
  map('validate', 'check the map and what it refers to').option(...STRICT);
  map('audit', 'look for drift between the map and the project');
  reporting(maps, 'decide', 'record that an invariant is superseded')
    .argument('<decision>')
    .addOption(new Option('--kind <kind>').choices(['invariant-supersession']))
    .requiredOption('--invariant <id>', 'as component-id.invariant-id')
    .option('--previous <text>', "its words until now, if not the map's")
    .option('--replacement <text>', 'its new words')
    .option('--removal-rationale <text>', 'why it has none')
    .requiredOption('--reason <text>')
    .requiredOption('--doc <path>', 'a document that must change; give each', collect)
    .option('--evidence <text>', 'a check or review that backs it; give each', collect)
    .option('--spec-impact <text>')
    .option(...TARGET)
    .action(async (decision: string, options: DecideOptions) =>
      (await import('./commands/map.ts')).decide(decision, options),
    );

  const stack = jarvis
    .command('stack')
    .description('describe this assistant, or check a description');
  stack
    .command('export')
    .description('print a STACK.md of the live assistant')
    .option('--out <file>', 'save it instead')
    .action(async (options: { out?: string }) =>
      (await import('./commands/stack.ts')).exportStack(options),
    );
  reporting(stack, 'check', 'check a STACK.md, a harness.md or a .harness/ bundle')
    .argument('<file-or-folder>')
    .action(async (path: string, options: Format) =>
      (await import('./commands/stack.ts')).check(path, options),
    );

  reporting(jarvis, 'privacy', 'show where each kind of data goes').action(
    async (options: Format) => (await import('./commands/privacy.ts')).privacy(options),
  );
}
