import type { JSX } from 'preact';
import type { SettingField, SettingsView } from '../../../protocol/window-api.ts';
import { ask, useDaemon, type ActionState } from './window-api.ts';
import { Editor } from './Editor.tsx';
import { ConfirmButton, Problems, StatusMessage, Checkbox } from './parts.tsx';

interface Field extends Omit<SettingField, 'kind'> {
  kind: SettingField['kind'] | ((view: SettingsView) => string[]);
}

const GROUPS: Record<string, Field[]> = {
  Answers: [
    { path: 'model', label: 'Model', kind: ({ models }) => models },
    { path: 'language', label: 'Language code', kind: 'text' },
    { path: 'permissions', label: 'Permissions', kind: () => ['default', 'strict', 'read-only'] },
    { path: 'limits.daily_tokens', label: 'Daily token limit', kind: 'number' },
  ],
  Voice: [
    { path: 'hotkey', label: 'Hotkey', kind: 'text' },
    { path: 'text_to_speech.voice', label: 'Voice', kind: ({ voices }) => voices },
    { path: 'text_to_speech.speed', label: 'Speed, 0.5 to 2', kind: 'number' },
    { path: 'wake_word', label: 'Listen for its name', kind: 'tick' },
    { path: 'follow_up', label: 'Listen on after an answer', kind: 'tick' },
    { path: 'barge_in', label: 'Stop when I speak over it', kind: 'tick' },
    { path: 'early_requests', label: 'Ask the model as soon as I pause', kind: 'tick' },
    { path: 'cues', label: 'Play a tone when listening starts and ends', kind: 'tick' },
    { path: 'ducking', label: 'Turn other sound down meanwhile', kind: 'tick' },
    { path: 'speak_routines', label: 'Speak the results of routines', kind: 'tick' },
  ],
  Dictation: [
    { path: 'dictation_hotkey', label: 'Dictation hotkey', kind: 'text' },
    { path: 'dictation.history', label: 'Keep my last 20 dictations', kind: 'tick' },
    { path: 'dictation.polish', label: 'Have the model correct each dictation', kind: 'tick' },
  ],
};
const PLACES = {
  keyring: 'In the keyring',
  file: 'In a private file',
  environment: 'From the environment',
};

export function keyStorageNote({ hasKeyring }: SettingsView): string {
  return hasKeyring
    ? 'Keys are kept in your keyring.'
    : 'No keyring is running, so keys are kept in a file that only you can read.';
}

export function Settings(): JSX.Element {
  const { data, outcome, act } = useDaemon('settings', {});
  if (!data) return <StatusMessage outcome={outcome} />;
  const setKey = act(async (name: string, input: HTMLInputElement | undefined) => {
    await ask('setKey', { name, value: input?.value ?? '' });
    if (input) input.value = '';
  });
  return (
    <>
      <StatusMessage outcome={outcome} />
      <Problems problems={data.problem ? [data.problem] : []} />
      <Checkbox
        label="Start at login"
        on={data.autostart}
        onChange={act((on: boolean) => ask('setAutostart', { on }))}
      />
      {Object.entries<Field[]>({ ...GROUPS, Skills: data.skillFields }).map(([title, fields]) => (
        <>
          <h2>{title}</h2>
          {fields.map((field) => (
            <Setting field={field} view={data} act={act} />
          ))}
        </>
      ))}
      <h2>Keys</h2>
      <p class="quiet">{keyStorageNote(data)}</p>
      {data.keys.map(({ name, place }) => (
        <div class="row">
          <label class="field">
            <code>{name}</code>
            <input
              type="password"
              placeholder={place ? PLACES[place] : 'Not set'}
              onChange={({ currentTarget }) => {
                setKey(name, currentTarget);
              }}
            />
          </label>
          {place && place !== 'environment' && (
            <button aria-label={`Remove ${name}`} onClick={setKey.bind(null, name, undefined)}>
              Remove
            </button>
          )}
        </div>
      ))}
      <h2>config.yaml</h2>
      <Editor name="config.yaml" />
      <h2>Your data</h2>
      <div class="row">
        <button onClick={act(async () => `Exported to ${await ask('exportData', {})}`)}>
          Export
        </button>
        <span class="quiet">Copies all but the keys to a new folder in your home folder.</span>
      </div>
      <ConfirmButton
        label="Erase everything"
        question="Conversations, memory, settings and keys are deleted, and Jarvis quits."
        onConfirm={act(() => ask('eraseData', {}))}
      />
    </>
  );
}

function Setting({
  field: { path, label, kind },
  view,
  act,
}: {
  field: Field;
  view: SettingsView;
  act: ActionState['act'];
}): JSX.Element {
  const value = view.values[path];
  const set = act((next: string | number | boolean | undefined) =>
    ask('setSetting', { path: path.split('.'), value: next }),
  );
  if (kind === 'tick') return <Checkbox label={label} on={value === true} onChange={set} />;
  const text = String(value ?? '');
  const onChange = ({
    currentTarget: { value: typed },
  }: {
    currentTarget: { value: string };
  }): void => {
    set(
      typed.trim() === ''
        ? undefined
        : kind === 'number' && Number.isFinite(Number(typed))
          ? Number(typed)
          : typed.trim(),
    );
  };
  return (
    <label class="field">
      {label}
      {typeof kind === 'string' ? (
        <input key={text} defaultValue={text} onChange={onChange} />
      ) : (
        <select value={text} onChange={onChange}>
          {[...new Set([text, ...kind(view)])].map((option) => (
            <option value={option}>{option || 'Automatic'}</option>
          ))}
        </select>
      )}
    </label>
  );
}
