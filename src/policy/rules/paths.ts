import { basename, dirname } from 'node:path';
import { isWithin } from '../../lib/places.ts';
import { CODE } from '../fingerprint.ts';
import type { Territory } from '../territory.ts';

// Every path here is absolute, with its links resolved.

const SECRET_NAME = new RegExp(
  `^(?!.*\\.(example|sample|template|dist)$)(${[
    String.raw`\.env([._-].+)?|.+\.env|\.envrc`,
    String.raw`\.(netrc|npmrc|pypirc|pgpass|git-credentials|vault-token|my\.cnf|mylogin\.cnf|htpasswd)`,
    String.raw`\.(s3cfg|boto|dockercfg|authinfo|msmtprc|fetchmailrc|smbcredentials|terraformrc)`,
    String.raw`\.?(credentials?|secrets?|token|client_secret.*|service[-_]account.*)\.(json|ya?ml|toml|ini|cfg|conf)`,
    String.raw`id_(rsa|dsa|ecdsa|ed25519)(_sk)?|kubeconfig|wallet\.dat`,
    String.raw`.+\.(pem|key|p12|pfx|ppk|jks|keystore|kdbx|keyring|ovpn|tfvars|tfstate)`,
  ].join('|')})$`,
  'i',
);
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

/** Whether what lies there is deleted by the system sooner or later. */
export function isTemporary(path: string, { temporary, home, lasting }: Territory): boolean {
  // A home folder or a project may itself lie in a temporary folder.
  return temporary.some(
    (folder) =>
      isWithin(path, folder) &&
      ![home, ...lasting].some((kept) => isWithin(kept, folder) && isWithin(path, kept)),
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

export function isGoverning(
  path: string,
  { governing }: { governing: readonly string[] },
): boolean {
  return governing.some((place) => overlaps(path, place));
}

export function overlaps(a: string, b: string): boolean {
  return isWithin(a, b) || isWithin(b, a);
}
