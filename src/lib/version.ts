import manifest from '../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;
export const USER_AGENT = `Jarvis/${VERSION} (a desktop assistant, acting for its user)`;

const WIKIMEDIA =
  /(^|\.)(wiki(pedia|media|data|books|news|quote|source|versity|voyage|functions)|wiktionary|mediawiki)\.org\.?$/;

/** Wikimedia asks for a way to reach whoever runs a client. That is the user, and no other site is told. */
export function userAgentFor({ hostname }: URL, contact: string | undefined): string {
  return contact && WIKIMEDIA.test(hostname) ? `Jarvis/${VERSION} (${contact})` : USER_AGENT;
}
