import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { serverMethods } from '../../../protocol/window/servers.ts';
import { formsIn } from '../../../settings/mcp-paste.ts';
import { ServerSetup } from '../../../skills/mcp/setup.ts';
import type { Jarvis } from '../assemble.ts';
import { answerOf, testAnswerOf } from './form-answer.ts';

/** Serves the MCP servers page. */
export function serverHandlers({
  desktop,
  places,
  settings,
  keys,
  redact,
  toolbox: { extensions },
}: Pick<Jarvis, 'desktop' | 'places' | 'settings' | 'keys' | 'redact' | 'toolbox'>): WindowHandlers<
  keyof typeof serverMethods
> {
  const { mcp } = extensions;
  const setup = new ServerSetup({ places, settings, keys, mcp });
  return {
    servers: () => setup.view(),
    readPastedServers: ({ text }) => answerOf(() => formsIn(text)),
    testServer: (form, { signal }) => testAnswerOf(redact, () => setup.test(form, signal)),
    saveServer: (form) => answerOf(() => setup.save(form)),
    switchServer: ({ name, on }) => setup.switchTo(name, on),
    removeServer: ({ name }) => setup.remove(name),
    serverTools: ({ name }) => extensions.levelsOf(name),
    async signIn({ name }) {
      const place = await mcp.signIn(name, (address) => desktop.applications.open(address));
      const where =
        place === 'file'
          ? ' There is no keyring, so the tokens are in a file that only you can read.'
          : '';
      return `Signed in to ${name}.${where}`;
    },
    signOut: ({ name }) => mcp.signOut(name),
    cancelSignIn({ name }) {
      mcp.cancelSignIn(name);
    },
  };
}
