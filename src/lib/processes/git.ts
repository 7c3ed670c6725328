import { throwIfBug } from 'agent-harness/bugs';
import { Problem } from '../errors.ts';
import type { Environment } from '../places.ts';
import { Programs } from './programs.ts';
import { howToInstall } from '../system-packages.ts';

/** Each of these could otherwise have git start a program or reach a remote. */
const SAFE_CONFIG = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'commit.gpgSign': 'false',
  'log.showSignature': 'false',
  'format.pretty': 'medium',
  'diff.ignoreSubmodules': 'all',
  'submodule.recurse': 'false',
  'protocol.allow': 'never',
  'gc.auto': '0',
  'maintenance.auto': 'false',
  'core.quotePath': 'false',
};
const NAMED_PROGRAM =
  /^(?:filter\..+\.(?:clean|smudge|process|(required))|hook\..+\.(?:command|event)|(protocol\..+\.allow))$/s;

/** Runs git in one folder, and never runs a program that the repository configures. */
export class Git {
  readonly #programs: Programs;
  readonly #path: string;
  readonly #options: string[];

  private constructor(programs: Programs, path: string, options: string[]) {
    this.#programs = programs;
    this.#path = path;
    this.#options = options;
  }

  /** When `confined`, the folder must be the top of its repository, whatever that says of its work tree. */
  static async open(folder: string, env: Environment, confined = false): Promise<Git> {
    const path = new Programs(env).find('git');
    if (!path) throw new Problem(`This needs git. ${howToInstall('git')}`);
    const base = {
      HOME: env.HOME,
      XDG_CONFIG_HOME: env.XDG_CONFIG_HOME,
      TZ: env.TZ,
      GIT_NO_LAZY_FETCH: '1',
      GIT_OPTIONAL_LOCKS: '0',
    };
    const options = [
      '-C',
      folder,
      '--no-pager',
      '--literal-pathspecs',
      ...(confined ? ['--git-dir=.git', '--work-tree=.'] : []),
    ];
    const reader = new Git(new Programs(base), path, options);
    await reader.run('rev-parse', '--git-dir').catch((cause: unknown) => {
      throwIfBug(cause);
      throw new Problem(`${folder} is not a git repository. Run "git init" there.`, undefined, {
        cause,
      });
    });
    const named = (await reader.list('config', '--list', '--name-only')).flatMap((key) => {
      const match = NAMED_PROGRAM.exec(key);
      return match ? [[key, match[1] ? 'false' : match[2] ? 'never' : '']] : [];
    });
    const settings = [...Object.entries(SAFE_CONFIG), ...named];
    // The settings go in the environment, because -c can't take a name with "=" in it.
    const overrides = settings.flatMap(([key, value], at) => [
      [`GIT_CONFIG_KEY_${at}`, key],
      [`GIT_CONFIG_VALUE_${at}`, value],
    ]);
    const all = {
      ...base,
      GIT_CONFIG_COUNT: String(settings.length),
      ...(Object.fromEntries(overrides) as Environment),
    };
    return new Git(new Programs(all), path, options);
  }

  run(...args: string[]): Promise<string> {
    return this.#programs.output(this.#path, ...this.#options, ...args);
  }

  bytes(...args: string[]): Promise<Buffer> {
    return this.#programs.bytes(this.#path, [...this.#options, ...args]);
  }

  /** Gives the same repository, with this file in place of the user's index. */
  withIndex(file: string): Git {
    const programs = new Programs({ ...this.#programs.env, GIT_INDEX_FILE: file });
    return new Git(programs, this.#path, this.#options);
  }

  /** Runs a subcommand that lists names. */
  async list(subcommand: string, ...args: string[]): Promise<string[]> {
    return (await this.run(subcommand, '-z', ...args)).split('\0').filter(Boolean);
  }

  /** Lists staged, changed and new files, from this folder down. */
  async changed(): Promise<string[]> {
    const lists = await Promise.all([
      this.list(
        'diff',
        '--cached',
        '--name-only',
        '--no-renames',
        '--relative',
        '--ignore-submodules=all',
      ),
      this.list('ls-files', '--modified', '--others', '--exclude-standard'),
    ]);
    return [...new Set(lists.flat())].sort();
  }
}
