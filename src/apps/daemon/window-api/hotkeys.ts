import { isWayland } from '../../../lib/detect-desktop.ts';
import { Problem } from '../../../lib/errors.ts';
import { bindingLines } from '../../../platform/input/binding-lines.ts';
import { hotkeyFault, isSameHotkey, shortcutClash } from '../../../protocol/hotkey-keys.ts';
import { HOTKEY_SETTINGS, type HotkeyStatus } from '../../../protocol/hotkeys.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { hotkeyMethods, HotkeyView } from '../../../protocol/window/hotkeys.ts';
import { asSentence } from '../../../settings/issue-wording.ts';
import type { Jarvis } from '../assemble.ts';

export function hotkeyHandlers({
  settings,
  desktop: { integration, detected },
  places,
  hotkeys,
}: Pick<Jarvis, 'settings' | 'desktop' | 'places' | 'hotkeys'>): WindowHandlers<
  keyof typeof hotkeyMethods
> {
  const compositor = detected.isSway ? 'sway' : detected.hyprlandSocket && 'Hyprland';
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
      compositorLines: bindingLines(settings.current, places).filter(
        ({ desktop }) => compositor && desktop.startsWith(compositor),
      ),
      hotkeys: {
        listen: { wanted: settings.current.hotkey, bound: hotkeys.status?.keys.listen },
        dictate: { wanted: settings.current.dictation_hotkey, bound: hotkeys.status?.keys.dictate },
      },
      isThroughPortal: hotkeys.status?.through === 'portal',
    }),
    async setHotkey({ name, keys }) {
      const fault = hotkeyFault(keys) ?? shortcutClash(keys);
      if (fault) throw new Problem(asSentence(fault));
      const other = name === 'listen' ? 'dictate' : 'listen';
      if (isSameHotkey(keys, settings.current[HOTKEY_SETTINGS[other]]))
        throw new Problem(
          `${keys} is already the hotkey for ${other === 'listen' ? 'talking' : 'dictation'}.`,
        );
      if (await hotkeys.isTaken(keys))
        throw new Problem(`Another program has ${keys}. Choose other keys.`);
      await settings.set([HOTKEY_SETTINGS[name]], keys);
      hotkeys.followSettings();
      if (detected.isGnome && (await integration.isBoundInGnome().catch(() => false)))
        await integration.bindInGnome(settings.current);
    },
    pauseHotkeys: hotkeys.pause.bind(hotkeys, true),
    resumeHotkeys: hotkeys.pause.bind(hotkeys, false),
    openHotkeySettings: () => hotkeys.openDesktopSettings(),
    askForKeys: hotkeys.askAgain.bind(hotkeys),
    bindGnomeKeys: () => integration.bindInGnome(settings.current),
  };
}

function obstacleOf(status: HotkeyStatus | undefined): HotkeyView['obstacle'] {
  if (status?.through === 'portal') return status.keys.listen ? undefined : 'taken';
  return status?.portal === 'unassigned' ? undefined : status?.portal;
}
