import { bindingLines } from '../../../platform/input/binding-lines.ts';
import { PRESETS } from '../../../master/servers/presets.ts';
import { CATALOGUE } from '../../../settings/catalogue/catalogue.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { settingMethods, SettingsView } from '../../../protocol/window/settings.ts';
import type { Jarvis } from '../assemble.ts';
import { explain } from '../../../lib/errors.ts';
import { isWayland } from '../../../lib/detect-desktop.ts';
import type { Hotkeys } from '../hotkeys.ts';

const PRESET_VIEWS = Object.entries(PRESETS).map(([name, { label, hosted }]) => ({
  name,
  label,
  key: hosted && { name: hosted.keyVariable, site: hosted.keySite },
}));
const SERVICE_KEYS = PRESET_VIEWS.flatMap(({ key }) => key?.name ?? []);

/** Serves the Settings page and the steps of the welcome. */
export function settingHandlers({
  assistant,
  skills,
  settings,
  keys,
  desktop,
  places,
  master,
  choice,
  toolbox,
  hotkeys,
}: Pick<
  Jarvis,
  | 'assistant'
  | 'skills'
  | 'settings'
  | 'keys'
  | 'desktop'
  | 'places'
  | 'master'
  | 'choice'
  | 'toolbox'
  | 'hotkeys'
>): WindowHandlers<keyof typeof settingMethods> {
  const { integration, detected } = desktop;
  return {
    async settings() {
      const problem = await settings.load().then(() => undefined, explain);
      const values = { ...flattened(settings.current), model: choice.current };
      const named = Object.entries(values).flatMap(([path, value]) =>
        path.endsWith('_env') ? value : [],
      );
      const declared = skills.flatMap((skill) => skill.keys ?? []);
      const ofServers = [...(await toolbox.extensions.mcp.refresh()).keys.values()].flat();
      const placed = [
        ...new Set(['ANTHROPIC_API_KEY', ...SERVICE_KEYS, ...declared, ...named, ...ofServers]),
      ].map(async (name) => ({
        name,
        place: await keys.placeOf(name),
      }));
      return {
        values,
        problem,
        models: await choice.names(),
        presets: PRESET_VIEWS,
        voices: CATALOGUE.filter(({ kind }) => kind === 'voice').map(({ id }) => id),
        keys: await Promise.all(placed),
        hasKeyring: await keys.secrets.usesKeyring().catch(() => true),
        autostart: integration.startsAtLogin,
      };
    },
    async setSetting({ path, value }) {
      await settings.set(path, value);
      // Otherwise an earlier switch from the tray would override the new setting.
      if (path.join() === 'model') choice.choose(master.models.configured);
    },
    setKey: ({ name, value }) => keys.set(name, value),
    setAutostart: ({ on }) => integration.startAtLogin(on),
    async fetchModels() {
      await master.fetchHelpers();
      await master.models.check(choice.current);
    },
    testMicrophone({ on }) {
      assistant.meterMicrophone(on);
    },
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

function obstacleOf(status: Hotkeys['status']): 'asking' | 'declined' | 'taken' | undefined {
  if (status?.through === 'portal') return status.keys.listen ? undefined : 'taken';
  return status?.portal === 'unassigned' ? undefined : status?.portal;
}

function flattened(value: object, prefix = ''): SettingsView['values'] {
  const entries = Object.entries(value).flatMap(([key, item]: [string, unknown]) =>
    typeof item === 'object' && item !== null
      ? Object.entries(flattened(item, `${prefix}${key}.`))
      : [[prefix + key, item]],
  );
  return Object.fromEntries(entries) as SettingsView['values'];
}
