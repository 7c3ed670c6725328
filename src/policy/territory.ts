import { readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { readMcpConfigs } from '../settings/mcp-config.ts';
import { linkResolver } from '../lib/files/links.ts';
import { expandHome, type Environment, type Places } from '../lib/places.ts';
import { readUserFolders } from '../lib/files/user-folders.ts';
import { findSkills } from '../settings/skill-folders.ts';
import { STANDING_INSTRUCTIONS } from '../settings/workspace-files.ts';
import { CODE } from './fingerprint.ts';

/** The places that the path rules are about, as they are once links are resolved. */
export interface Territory {
  home: string;
  workspace: string;
  /** A folder that the user chose, in which only the names below it can make a file hidden. */
  chosen?: string;
  /** Jarvis's settings, keys, database, models and code. */
  own: string[];
  /** Links that lead to those. Replacing one would redirect Jarvis. */
  ownLinks: string[];
  secrets: string[];
  /** The user keeps ordinary files in these, such as Documents and Downloads. */
  userFolders: string[];
  temporary: string[];
  /** The workspace and the projects, which the user means to keep wherever they are. */
  lasting: string[];
  /** A file in one of these places gets run without anyone asking for it. */
  startUp: string[];
  /** These files are inlined in the prompt or read as skills, so they instruct the model. */
  standing: string[];
  /** The routines and manifests of the workspace and the projects. */
  governing: string[];
  /** The scripts that mcp.json has Jarvis start. */
  servers: string[];
}

const SECRETS_IN_HOME = [
  '.ssh',
  '.gnupg',
  '.aws',
  '.azure',
  '.kube',
  '.pki',
  '.docker/config.json',
  '.password-store',
  '.mozilla',
  '.librewolf',
  '.thunderbird',
  '.var/app',
  '.claude/.credentials.json',
  '.cache/huggingface/token',
  '.cargo/credentials.toml',
  '.local/share/keyrings',
  '.local/share/kwalletd',
  'snap/chromium',
  'snap/firefox',
];
const SECRETS_IN_CONFIG = [
  'anthropic',
  'gh',
  'gcloud',
  'rclone',
  'mozilla',
  'google-chrome',
  'chromium',
  'BraveSoftware',
  'microsoft-edge',
  'vivaldi',
  'opera',
  'Signal',
];
const SECRETS_IN_SYSTEM = [
  '/etc/shadow',
  '/etc/gshadow',
  '/etc/ssl/private',
  '/etc/NetworkManager',
];

const TEMPORARY = ['/tmp', '/var/tmp', '/dev/shm', '/run/user', '/run/lock', '/var/cache'];
const USER_FOLDERS = ['Desktop', 'Documents', 'Downloads', 'Music', 'Pictures', 'Videos'];

const GOVERNING = ['.kaizen', '.kaizen/blueprints', '.kaizen/agents', '.harness', '.numinance'];

const START_UP_IN_HOME = ['.bashrc', '.bash_profile', '.profile', '.zshrc', '.xprofile', 'bin'];
const START_UP_IN_SYSTEM = ['/etc', '/usr', '/boot', '/opt', '/var/spool', '/dev', '/proc', '/sys'];

export async function survey(
  places: Places,
  env: Environment,
  projects: string[] = [],
): Promise<Territory> {
  const configHome = dirname(places.config);
  const resolveLinks = linkResolver();
  const withLinks = (paths: string[]): Promise<string[]> => placesOfEach(paths, resolveLinks);
  // Dotfile managers link single files, so the target of each counts as well as the folder.
  const settings = await childrenOf([places.config, places.tools, places.manifests]);
  const skills = await Promise.all(places.skills.map(findSkills));
  const servers = await withLinks(await serverScripts(places, env));
  const own = await Promise.all(
    [
      ...[places.config, places.data, places.database, places.models, places.state, places.app],
      ...settings,
      process.execPath,
      // In a package, which may be unpacked in the home folder, Electron's libraries lie above the app.
      places.app.replace(/\/resources\/app$/, ''),
      // Installed by npm, the command has its sources beside it.
      places.command.replace(/\/bin\/jarvis$/, ''),
    ].map(resolveLinks),
  );
  const workspace = await resolveLinks(places.workspace);
  const inside = (folder: string, names: readonly string[]): string[] =>
    names.map((name) => join(folder, name));
  return {
    home: (await resolveLinks(places.home)).path,
    workspace: workspace.path,
    own: [...own.map(({ path }) => path), ...servers],
    servers,
    ownLinks: [...own, workspace].flatMap(({ links }) => links),
    secrets: await withLinks([
      ...inside(places.home, SECRETS_IN_HOME),
      ...inside(configHome, SECRETS_IN_CONFIG),
      ...inside(dirname(places.data), ['keyrings', 'kwalletd']),
      ...SECRETS_IN_SYSTEM,
      // An undo copy may be of a secret.
      ...[places.config, places.undo, ...settings],
    ]),
    userFolders: await withLinks([
      ...inside(places.home, USER_FOLDERS),
      ...Object.values(await readUserFolders(places.userDirs)).map((path) =>
        resolve(expandHome(path, places.home)),
      ),
    ]),
    temporary: await withLinks([
      ...TEMPORARY,
      ...inside(places.home, ['tmp', 'temp']),
      // The cache folder is cleared by cleaning tools, wherever the user has put it.
      dirname(dirname(places.models)),
      ...[env.TMPDIR, env.TMP, env.TEMP, env.XDG_RUNTIME_DIR].flatMap((path) =>
        path?.startsWith('/') ? resolve(path) : [],
      ),
    ]),
    lasting: [workspace.path, ...projects],
    startUp: await withLinks([
      ...inside(places.home, START_UP_IN_HOME),
      ...inside(configHome, ['autostart', 'systemd']),
      ...START_UP_IN_SYSTEM,
      ...(env.PATH ?? '').split(':').filter((folder) => folder.startsWith('/')),
    ]),
    governing: await governingIn(projects),
    standing: await withLinks([
      ...inside(places.workspace, STANDING_INSTRUCTIONS),
      ...places.skills,
      ...skills.flatMap(({ links }) => links),
    ]),
  };
}

export async function governingIn(folders: string[]): Promise<string[]> {
  const places = folders.flatMap((folder) => GOVERNING.map((name) => join(folder, name)));
  return placesOfEach([...places, ...(await childrenOf(places))], linkResolver());
}

async function childrenOf(folders: string[]): Promise<string[]> {
  const list = async (folder: string): Promise<string[]> =>
    (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
  return (await Promise.all(folders.map(list))).flat();
}

/** Scripts that don't exist yet count too, or Jarvis could create one and have it started. */
async function serverScripts({ mcp, home }: Places, env: Environment): Promise<string[]> {
  return [...(await readMcpConfigs(mcp, env)).servers.values()].flatMap((server) => {
    if ('url' in server) return [];
    const scripts = server.args
      .flatMap((arg) => [arg, ...arg.split(/\s+/)])
      .filter((arg) => CODE.test(arg));
    const paths = [...(server.command.includes('/') ? [server.command] : []), ...scripts];
    // The variables in such a file can have the server run anything.
    if (server.envFile) paths.push(server.envFile);
    return paths.map((path) => resolve(home, server.cwd ?? '', expandHome(path, home)));
  });
}

/** Where each path leads, and where it stands if it is itself a link. */
async function placesOfEach(
  paths: string[],
  resolveLinks: ReturnType<typeof linkResolver>,
): Promise<string[]> {
  const found = await Promise.all(
    paths.map(async (path) => {
      const parent = await resolveLinks(dirname(path)).catch(() => ({ path: dirname(path) }));
      const target = await resolveLinks(path).catch(() => ({ path }));
      return [join(parent.path, path.slice(dirname(path).length)), target.path];
    }),
  );
  return [...new Set(found.flat())];
}
