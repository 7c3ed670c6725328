import { explain } from '../../../lib/errors.ts';
import { inspect } from '../../daemon/assemble.ts';
import { interruption } from '../interrupt.ts';
import { print, printJson, tell, type Format } from '../output.ts';

export function list({ json }: Format): Promise<void> {
  return inspect(process.env, async ({ toolbox: { extensions } }) => {
    const { problems, notes } = await extensions.mcp.refresh();
    [...problems, ...notes].forEach(tell);
    const rows = await extensions.mcp.rows();
    if (json) printJson(rows);
    else if (rows.length === 0)
      tell('No MCP server is set up. Add one in Settings, under MCP servers.');
    else
      for (const { name, remote, signedIn } of rows) {
        const state = signedIn === null ? '' : signedIn ? ', signed in' : ', not signed in';
        print(`${name.padEnd(23)} ${remote ? 'remote' : 'local'}${state}`);
      }
  });
}

export function login(name: string, { browser }: { browser: boolean }): Promise<void> {
  return inspect(process.env, async ({ toolbox: { extensions }, desktop, places, events }) => {
    events.subscribe((event) => {
      if (event.type === 'notice') tell(event.text);
    });
    const show = async (address: string): Promise<void> => {
      tell(`Sign in to ${name} at this address:\n${address}`);
      if (browser)
        await desktop.applications.open(address).catch((error: unknown) => {
          tell(`I couldn't open it, so open it yourself. ${explain(error)}`);
        });
    };
    const place = await extensions.mcp.signIn(name, show, interruption());
    print(`Signed in to ${name}.`);
    if (place === 'file')
      tell(`There is no keyring, so the tokens are in ${places.keys}, which only you can read.`);
  });
}

export function logout(name: string): Promise<void> {
  return inspect(process.env, async ({ toolbox: { extensions } }) => {
    print(await extensions.mcp.signOut(name));
  });
}
