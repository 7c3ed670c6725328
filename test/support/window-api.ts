import { openWindowApi } from '../../src/apps/daemon/window-api/window-api.ts';
import { RpcCaller } from '../../src/protocol/rpc.ts';
import { windowMethods } from '../../src/protocol/window-api.ts';
import { startJarvis } from './jarvis.ts';

export const KEYS = '.config/jarvis/keys.json';

/** The daemon in this process, with `windowApi` to make the main window's requests. */
export async function startWindowApi(options) {
  const jarvis = await startJarvis(options);
  const windowApi = (method, input = {}) => {
    const server = openWindowApi(jarvis.parts(), (reply) => caller.receive(reply));
    const caller = new RpcCaller({
      schemas: windowMethods,
      send: (request) => server.receive(request),
    });
    return caller.call(method, input);
  };
  return { ...jarvis, windowApi };
}
