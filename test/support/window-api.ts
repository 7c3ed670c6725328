import { openDesk } from '../../src/apps/daemon/window-api/window-api.ts';
import { startJarvis } from './jarvis.ts';

export const KEYS = '.config/jarvis/keys.json';

/** The daemon in this process, with `desk` to make the main window's requests. */
export async function startDesk(options) {
  const jarvis = await startJarvis(options);
  const desk = async (method, params = {}) => {
    const { answer, error } = await openDesk(jarvis.parts())({ id: '', method, params });
    if (error) throw new Error(error);
    return answer;
  };
  return { ...jarvis, desk };
}
