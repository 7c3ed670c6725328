import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { placesOf } from '../../src/lib/places.ts';
import { start } from './processes.ts';

export const ROOT = resolve(import.meta.dirname, '../..');
export const JARVIS = join(ROOT, 'bin/jarvis');
export const WORKSPACE = '.local/share/jarvis/workspace';
export const CONFIG = '.config/jarvis/config.yaml';

/** Nothing can listen on port 0, so no test finds the developer's own Ollama. */
const NO_OLLAMA = { OLLAMA_HOST: '127.0.0.1:0' };

/** `jarvis doctor` tries a search. With this line in the settings, that stays on this machine. */
export const NO_SEARCH = 'web: { searxng: "http://127.0.0.1:0" }\n';

export function scratch(cleanUp = onTestFinished) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'jarvis-test-')));
  cleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

/** A new user's home folder, with these files in it. */
export function makeHome(files = {}, extraEnv = {}, cleanUp = onTestFinished) {
  const dir = scratch(cleanUp);
  const env = {
    HOME: dir,
    PATH: '/usr/bin:/bin',
    LANG: 'C.UTF-8',
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${dir}/no-system-bus`,
    ...NO_OLLAMA,
    ...extraEnv,
  };
  const path = (name) => resolve(dir, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const spawn = (args, options = {}) =>
    start(JARVIS, args, { cwd: dir, ...options, env: { ...env, ...options.env } });
  return {
    dir,
    env,
    places: placesOf(env),
    path,
    write,
    read: (name) => readFileSync(path(name), 'utf8'),
    has: (name) => existsSync(path(name)),
    list: (name) => (existsSync(path(name)) ? readdirSync(path(name)).sort() : []),
    spawn,
    jarvis: (...args) => spawn(args).done,
    /** `jarvis ask --json`, with the exit code beside the report. */
    async ask(...args) {
      const { code, stdout, stderr } = await spawn(['ask', '--json', ...args]).done;
      if (!stdout) throw new Error(`ask exited with ${code}: ${stderr}`);
      return { ...JSON.parse(stdout), code };
    },
  };
}
