// Chromium, and all that is built on it, shows computer use no elements unless it is started with these two.
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { readStart } from '../../lib/files/read-start.ts';
import type { DesktopEntry } from './desktop-entry.ts';

const FLAG = '--force-renderer-accessibility';
export const ACCESSIBLE_ENVIRONMENT = { ACCESSIBILITY_ENABLED: '1' };

/** These are usually started by a script, which hides where their files are. */
const PROGRAMS =
  /^(?:(?:ungoogled-)?chromium|(?:google-)?chrome|brave|microsoft-edge|vivaldi|opera|thorium|electron\d*|code|codium)(?:-(?:browser|stable|beta|dev|unstable|nightly|snapshot|freeworld|insiders|oss))*$/;
const FLATPAKS =
  /^(?:org\.chromium\.Chromium|com\.google\.Chrome(?:Dev)?|com\.brave\.Browser|com\.microsoft\.Edge|com\.vivaldi\.Vivaldi|com\.opera\.Opera|io\.github\.ungoogled_software\.ungoogled_chromium)$/;
const FLATPAK_BASE = /^base=app\/org\.(?:electronjs|chromium)\./m;
const STARTS_ELECTRON = /^#![^]*^\s*exec (?:\/\S+\/)?electron\d* /m;
/** Every build of Chromium and Electron has this file beside its program. */
const RESOURCES = 'chrome_100_percent.pak';

/** `program` is the path of what the entry starts. */
export async function isBuiltOnChromium(entry: DesktopEntry, program: string): Promise<boolean> {
  const flatpak = entry.get('X-Flatpak');
  if (flatpak) {
    const installation = join(dirname(entry.path), '../../..');
    const metadata = join(installation, 'app', flatpak, 'current/active/metadata');
    return FLATPAKS.test(flatpak) || FLATPAK_BASE.test(await startOf(metadata));
  }
  if (PROGRAMS.test(basename(program))) return true;
  const folder = dirname(await realpath(program));
  const snap = entry.get('X-SnapInstanceName');
  const folders = snap
    ? [join('/snap', snap, 'current')]
    : [folder, ...(basename(folder) === 'bin' ? [dirname(folder)] : [])];
  return (
    folders.some((one) => existsSync(join(one, RESOURCES))) ||
    STARTS_ELECTRON.test(await startOf(program))
  );
}

/** The flag goes after the options and before the files, which Flatpak marks with "@@". */
export function withAccessibilityFlag(words: string[]): string[] {
  if (words.some((word) => word.startsWith(FLAG))) return words;
  const files = words.findIndex((word) => /^(?:%[fu]|@@u?|--)$/i.test(word));
  return words.toSpliced(files < 0 ? words.length : files, 0, FLAG);
}

function startOf(path: string): Promise<string> {
  return readStart(path, 8000).then(
    ({ bytes }) => bytes.toString(),
    () => '',
  );
}
