import { glob, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Places } from '../../lib/places.ts';
import type { Desktop } from '../desktop.ts';

const BINDS_JARVIS = /^\s*(bind|hl\.bind).*(jarvis['"]? listen|org\.jarvis\.Assistant:listen)/m;

/** Tells whether the desktop's own settings bind a key to Jarvis. */
export async function desktopBindsHotkey(
  { detected, programs, integration }: Pick<Desktop, 'detected' | 'programs' | 'integration'>,
  places: Places,
): Promise<boolean> {
  if (detected.isGnome) return integration.isBoundInGnome();
  if (detected.isSway) {
    // sway tells what it has loaded, but not from the files that its main one includes.
    const loaded = await programs.output('swaymsg', '-p', '-t', 'get_config');
    if (BINDS_JARVIS.test(loaded) || !/^\s*include\b/m.test(loaded))
      return BINDS_JARVIS.test(loaded);
  }
  const folder = detected.isSway ? 'sway' : detected.hyprlandSocket && 'hypr';
  if (!folder) return false;
  for await (const file of glob(`${folder}/**/{config,*.conf,*.lua,config.d/*}`, {
    cwd: dirname(places.config),
  }))
    if (
      BINDS_JARVIS.test(await readFile(`${dirname(places.config)}/${file}`, 'utf8').catch(() => ''))
    )
      return true;
  return false;
}
