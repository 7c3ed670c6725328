import { openWindowApi } from '../../src/apps/daemon/window-api/window-api.ts';
import { startJarvis } from './jarvis.ts';

export const KEYS = '.config/jarvis/keys.json';

/** The daemon in this process, with `windowApi` to make the main window's requests. */
export async function startWindowApi(options) {
  const jarvis = await startJarvis(options);
  const windowApi = async (method, params = {}) => {
    const { answer, error } = await openWindowApi(jarvis.parts())({ id: '', method, params });
    if (error) throw new Error(error);
    return answer;
  };
  return { ...jarvis, windowApi };
}
