import type { Desktop } from '../../../platform/desktop.ts';
import { bindingLines } from '../../../platform/input/binding-lines.ts';
import type { Places } from '../../../lib/places.ts';
import type { Master } from '../../../master/master.ts';
import { PRESETS } from '../../../master/servers/presets.ts';
import { CATALOGUE } from '../../../settings/catalogue/catalogue.ts';
import type { WindowHandlers, SettingsView } from '../../../protocol/window-api.ts';
import type { KeyStore } from '../../../platform/secrets/key-store.ts';
import type { SettingsFile } from '../../../settings/settings-file.ts';
import type { ModelSwitch } from '../../../skills/api.ts';
import type { DeclaredSkill } from '../../../skills/declarations.ts';
import type { McpServers } from '../../../skills/mcp/servers.ts';
import { explain } from '../../../lib/errors.ts';
import { isWayland } from '../../../lib/detect-desktop.ts';
import type { Hotkeys } from '../hotkeys.ts';

const PRESET_VIEWS = Object.entries(PRESETS).map(([name, { label, hosted }]) => ({
  name,
  label,
  key: hosted && { name: hosted.keyVariable, site: hosted.keySite },
}));
const SERVICE_KEYS = PRESET_VIEWS.flatMap(({ key }) => key?.name ?? []);

export interface SetupParts {
  skills: readonly DeclaredSkill[];
  settings: SettingsFile;
  keys: KeyStore;
  desktop: Desktop;
  places: Places;
  master: Master;
  choice: ModelSwitch;
  mcp: Pick<McpServers, 'refresh'>;
  hotkeys: Pick<Hotkeys, 'status' | 'askAgain'>;
}

/** Serves the Settings page and the steps of the welcome. */
export function setupHandlers({
  skills,
  settings,
  keys,
  desktop,
  places,
  master,
  choice,
  mcp,
  hotkeys,
}: SetupParts): WindowHandlers<
  | 'settings'
  | 'setSetting'
  | 'setKey'
  | 'setAutostart'
  | 'fetchModels'
  | 'hotkey'
  | 'askForKeys'
  | 'bindGnomeKeys'
> {
  const { integration, detected } = desktop;
  return {
    async settings() {
      const problem = await settings.load().then(() => undefined, explain);
      const values = { ...flattened(settings.current), model: choice.current };
      const named = Object.entries(values).flatMap(([path, value]) =>
        path.endsWith('_env') ? value : [],
      );
      const declared = skills.flatMap((skill) => skill.keys ?? []);
      const ofServers = [...(await mcp.refresh()).keys.values()].flat();
      const placed = [
        ...new Set(['ANTHROPIC_API_KEY', ...SERVICE_KEYS, ...declared, ...named, ...ofServers]),
      ].map(async (name) => ({
        name,
        place: await keys.placeOf(name),
      }));
      return {
        values,
        skillFields: skills.flatMap((skill) => skill.settingsPage ?? []),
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
