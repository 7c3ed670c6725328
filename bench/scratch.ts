import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { placesOf, type Environment } from '../src/lib/places.ts';

/** A home folder that goes when the run ends. It has the user's own settings and models, and none of their data. */
export function scratchHome(files: Record<string, string>): Environment {
  const home = mkdtempSync(join(tmpdir(), 'jarvis-bench-'));
  process.on('exit', () => {
    rmSync(home, { recursive: true, force: true });
  });
  writeFiles(home, files);
  const { config, models } = placesOf(process.env);
  const own = { XDG_CONFIG_HOME: dirname(config), XDG_CACHE_HOME: dirname(dirname(models)) };
  return {
    ...process.env,
    ...own,
    HOME: home,
    XDG_DATA_HOME: undefined,
    XDG_STATE_HOME: undefined,
  };
}

export function writeFiles(home: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
}

export const WORKSPACE = '.local/share/jarvis/workspace';
