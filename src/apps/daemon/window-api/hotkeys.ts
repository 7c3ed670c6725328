import { isWayland } from '../../../lib/detect-desktop.ts';
import { bindingLines } from '../../../platform/input/binding-lines.ts';
import type { HotkeyStatus } from '../../../protocol/hotkeys.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { hotkeyMethods, HotkeyView } from '../../../protocol/window/hotkeys.ts';
import type { Jarvis } from '../assemble.ts';

export function hotkeyHandlers({
  settings,
  desktop: { integration, detected },
  places,
  hotkeys,
}: Pick<Jarvis, 'settings' | 'desktop' | 'places' | 'hotkeys'>): WindowHandlers<
  keyof typeof hotkeyMethods
> {
  return {
    hotkey: () => ({
      keys: hotkeys.status?.keys.listen ?? settings.current.hotkey,
      obstacle: obstacleOf(hotkeys.status),
      needsGnomeShortcut:
        detected.isGnome &&
        isWayland(detected) &&
        !hotkeys.status?.portal &&
        hotkeys.status?.through !== 'portal',
      lines: detected.isGnome || detected.isKde ? [] : bindingLines(settings.current, places),
    }),
    askForKeys: hotkeys.askAgain.bind(hotkeys),
    bindGnomeKeys: () => integration.bindInGnome(settings.current),
  };
}

function obstacleOf(status: HotkeyStatus | undefined): HotkeyView['obstacle'] {
  if (status?.through === 'portal') return status.keys.listen ? undefined : 'taken';
  return status?.portal === 'unassigned' ? undefined : status?.portal;
}
