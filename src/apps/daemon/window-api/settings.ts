import { explain } from '../../../lib/errors.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { settingMethods, SettingsView } from '../../../protocol/window/settings.ts';
import type { Jarvis } from '../assemble.ts';

export function settingHandlers({
  settings,
  keys,
  desktop: { integration },
  master,
  choice,
}: Pick<Jarvis, 'settings' | 'keys' | 'desktop' | 'master' | 'choice'>): WindowHandlers<
  keyof typeof settingMethods
> {
  const change = async (edits: { path: string[]; value?: unknown }[]): Promise<void> => {
    await settings.change(edits.map(({ path, value }) => [path, value]));
    // Otherwise an earlier switch from the tray would override the new setting.
    if (edits.some(({ path }) => path.join() === 'model')) choice.choose(master.models.configured);
  };
  return {
    async settings() {
      const problem = await settings.load().then(() => undefined, explain);
      const { vocabulary, dictation, ...rest } = settings.current;
      const { replacements, snippets, ...switches } = dictation;
      return {
        values: flattened({ ...rest, dictation: switches, model: choice.current }),
        vocabulary,
        replacements,
        snippets,
        problem,
        hasKeyring: await keys.secrets.usesKeyring().catch(() => true),
        autostart: integration.startsAtLogin,
      };
    },
    setSetting: (edit) => change([edit]),
    setSettings: ({ edits }) => change(edits),
    async changeVocabulary({ phrase, isWanted }) {
      const { vocabulary } = await settings.load();
      const at = vocabulary.indexOf(phrase);
      if (isWanted === at >= 0) return;
      // One item is changed and not the whole list, so that the comments in it stay.
      if (!isWanted) await settings.set(['vocabulary', String(at)], undefined);
      else if (vocabulary.length === 0) await settings.set(['vocabulary'], [phrase]);
      else await settings.set(['vocabulary', String(vocabulary.length)], phrase);
    },
    setKey: ({ name, value }) => keys.set(name, value),
    setAutostart: ({ on }) => integration.startAtLogin(on),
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
