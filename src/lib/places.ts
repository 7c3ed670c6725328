import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

/** These are the paths at which Jarvis keeps things. */
export interface Places {
  home: string;
  /** This folder holds Jarvis's own code. */
  app: string;
  /** This program starts Jarvis. */
  command: string;
  config: string;
  keys: string;
  manifests: string;
  /** This file lists the user's own system maps for projects. */
  targets: string;
  decisions: string;
  settings: string;
  data: string;
  database: string;
  index: string;
  workspace: string;
  undo: string;
  models: string;
  /** This folder holds what makes a small model start quickly. */
  promptCache: string;
  /** Each skill may keep a cache in here, in a folder of its own name. */
  skillCaches: string;
  state: string;
  trash: string;
  userDirs: string;
  /** GNOME and Evolution keep their calendars in these folders. */
  evolution: { config: string; data: string; cache: string };
  mcp: string;
  /** This folder holds the user's own tools. */
  tools: string;
  /** These folders hold SKILL.md folders. Where two skills have one name, the first wins. */
  skills: string[];
  /** These folders hold .desktop entries. Where two have one name, the first wins. */
  applications: string[];
}

export function placesOf(env: Environment): Places {
  const home = env.HOME?.startsWith('/') ? env.HOME : homedir();
  // The XDG specification says to ignore a relative path.
  const xdg = (name: string, fallback: string): string => {
    const value = env[`XDG_${name}_HOME`];
    return value && isAbsolute(value) ? value : join(home, fallback);
  };
  const configHome = xdg('CONFIG', '.config');
  const dataHome = xdg('DATA', '.local/share');
  const data = join(dataHome, 'jarvis');
  const app = packageRoot(import.meta.dirname);
  return {
    home: join(home, '.'),
    app,
    command: env.JARVIS_LAUNCHER ?? join(app, 'bin', 'jarvis'),
    keys: join(configHome, 'jarvis', 'keys.json'),
    manifests: join(configHome, 'jarvis', 'manifests'),
    targets: join(configHome, 'jarvis', 'harness.toml'),
    decisions: join(data, 'decisions'),
    config: join(configHome, 'jarvis'),
    settings: join(configHome, 'jarvis', 'config.yaml'),
    data,
    database: join(data, 'assistant.sqlite3'),
    index: join(data, 'memory-index.sqlite3'),
    workspace: join(data, 'workspace'),
    undo: join(data, 'undo-copies'),
    models: join(xdg('CACHE', '.cache'), 'jarvis', 'models'),
    promptCache: join(xdg('CACHE', '.cache'), 'jarvis', 'prompt-cache'),
    skillCaches: join(xdg('CACHE', '.cache'), 'jarvis', 'skill-caches'),
    state: join(xdg('STATE', '.local/state'), 'jarvis'),
    trash: join(dataHome, 'Trash'),
    userDirs: join(configHome, 'user-dirs.dirs'),
    evolution: {
      config: join(configHome, 'evolution'),
      data: join(dataHome, 'evolution'),
      cache: join(xdg('CACHE', '.cache'), 'evolution'),
    },
    mcp: join(configHome, 'jarvis', 'mcp.json'),
    tools: join(configHome, 'jarvis', 'tools'),
    skills: [join(data, 'workspace', 'skills'), join(home, '.agents', 'skills')],
    applications: [dataHome, ...(env.XDG_DATA_DIRS || '/usr/local/share:/usr/share').split(':')]
      .filter(isAbsolute)
      .map((folder) => join(folder, 'applications')),
  };
}

function packageRoot(folder: string): string {
  const found = existsSync(join(folder, 'package.json')) || folder === '/';
  return found ? folder : packageRoot(dirname(folder));
}

export function expandHome(path: string, home: string): string {
  return path === '~' || path.startsWith('~/') ? home + path.slice(1) : path;
}

/** Gives a path as people write it, with `~` for the home folder. */
export function tilde(path: string, home: string): string {
  return home !== '/' && isWithin(path, home) ? `~${path.slice(home.length)}` : path;
}

/** Tells whether `path` is `folder` or lies under it. Both must be absolute and normalised. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

export const builtSkills = ({ app }: Pick<Places, 'app'>): string => join(app, 'dist', 'skills');

export const appIcon = ({ app }: Pick<Places, 'app'>): string => join(app, 'dist/icons/app.png');
