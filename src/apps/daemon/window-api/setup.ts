import type { Desktop } from '../../../platform/desktop.ts';
import type { Master } from '../../../master/master.ts';
import { CATALOGUE } from '../../../settings/catalogue/catalogue.ts';
import type { WindowHandlers, SettingsView } from '../../../protocol/window-api.ts';
import type { KeyStore } from '../../../platform/secrets/key-store.ts';
import type { SettingsFile } from '../../../settings/settings-file.ts';
import type { ModelSwitch } from '../../../skills/api.ts';
import type { DeclaredSkill } from '../../../skills/declarations.ts';
import { explain } from '../../../lib/errors.ts';

export interface SetupParts {
  skills: readonly DeclaredSkill[];
  settings: SettingsFile;
  keys: KeyStore;
  desktop: Desktop;
  master: Master;
  choice: ModelSwitch;
}

/** Serves the Settings page and the steps of the welcome. */
export function setupHandlers({
  skills,
  settings,
  keys,
  desktop,
  master,
  choice,
}: SetupParts): WindowHandlers<
  'settings' | 'setSetting' | 'setKey' | 'setAutostart' | 'fetchModels' | 'hotkey' | 'bindGnomeKeys'
> {
  const { integration, keyring, detected } = desktop;
  return {
    async settings() {
      const problem = await settings.load().then(() => undefined, explain);
      const values = { ...flattened(settings.current), model: choice.current };
      const named = Object.entries(values).flatMap(([path, value]) =>
        path.endsWith('_env') ? value : [],
      );
      const declared = skills.flatMap((skill) => skill.keys ?? []);
      const placed = [...new Set(['ANTHROPIC_API_KEY', ...declared, ...named])].map(
        async (name) => ({
          name,
          place: await keys.placeOf(name),
        }),
      );
      return {
        values,
        skillFields: skills.flatMap((skill) => skill.settingsPage ?? []),
        problem,
        models: await choice.names(),
        voices: CATALOGUE.filter(({ kind }) => kind === 'voice').map(({ id }) => id),
        keys: await Promise.all(placed),
        hasKeyring: await keyring.exists(),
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
      keys: settings.current.hotkey,
      isGnome: detected.isGnome,
      lines: integration.bindingLines(settings.current),
    }),
    bindGnomeKeys: () => integration.bindInGnome(settings.current),
  };
}

function flattened(value: object, prefix = ''): SettingsView['values'] {
  const entries = Object.entries(value).flatMap(([key, item]: [string, unknown]) =>
    typeof item === 'object' && item !== null
      ? Object.entries(flattened(item, `${prefix}${key}.`))
      : [[prefix + key, item]],
  );
  return Object.fromEntries(entries) as SettingsView['values'];
}
