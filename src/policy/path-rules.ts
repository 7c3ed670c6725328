import { basename, dirname } from 'node:path';
import { isWithin } from '../system/places.ts';
import { CODE } from './fingerprint.ts';
import type { Territory } from './territory.ts';

// Every path here is absolute, with its links resolved.

const SECRET_NAME =
  /^(\.env(\.(?!(example|sample|template|dist)$).+)?|\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)(_sk)?|.+\.(pem|key|p12|pfx|kdbx|keyring))$/i;
const SECRET_FOLDER = /\/\.(ssh|gnupg)(\/|$)/;
const PROCESS_MEMORY = /^\/proc\/\d+\//;

export function isSecret(path: string, { secrets }: Pick<Territory, 'secrets'>): boolean {
  return (
    SECRET_NAME.test(basename(path)) ||
    SECRET_FOLDER.test(path) ||
    PROCESS_MEMORY.test(path) ||
    secrets.some((secret) => isWithin(path, secret))
  );
}

/** Moving a folder takes along the secrets in it, to where no rule would know them. */
export function holdsSecret(path: string, territory: Territory): boolean {
  return isSecret(path, territory) || territory.secrets.some((secret) => isWithin(secret, path));
}

/** Whether changing this path would change Jarvis itself, or a repository's hooks and history. */
export function isOffLimits(path: string, { own, ownLinks, workspace }: Territory): boolean {
  // The workspace lies in the data folder, and is the one part of it that the agent may write.
  const inOwn = own.some(
    (place) => isWithin(path, place) && !(isWithin(path, workspace) && isWithin(workspace, place)),
  );
  const holdsOwn = [...own, ...ownLinks, workspace].some((place) => isWithin(place, path));
  return inOwn || holdsOwn || /\/\.git(\/|$)/i.test(path);
}

export function isHiddenOrStartUp(
  path: string,
  { home, workspace, chosen, startUp }: Territory,
): boolean {
  if (isWithin(path, workspace)) return false;
  const inHome = isWithin(path, home);
  // A home folder may itself lie under a hidden or a system folder.
  const counts = (place: string): boolean => !inHome || isWithin(place, home);
  return (
    (chosen && isWithin(path, chosen)
      ? path.slice(chosen.length)
      : inHome
        ? path.slice(home.length - 1)
        : path
    ).includes('/.') ||
    path.endsWith('.desktop') ||
    startUp.some((place) => counts(place) && overlaps(path, place))
  );
}

/** Whether a server that Jarvis starts unasked might load it. A folder may hold such code. */
export function isServerCode(path: string, { servers, home }: Territory): boolean {
  return servers
    .map(dirname)
    .some((folder) =>
      isWithin(home, folder) ? dirname(path) === folder && CODE.test(path) : isWithin(path, folder),
    );
}

export function isStandingInstruction(path: string, { standing }: Territory): boolean {
  return standing.some((place) => overlaps(path, place));
}

export function isGoverning(path: string, { governing }: Pick<Territory, 'governing'>): boolean {
  return governing.some((place) => overlaps(path, place));
}

function overlaps(a: string, b: string): boolean {
  return isWithin(a, b) || isWithin(b, a);
}
