import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ask, useDaemon } from '../window-api.ts';
import { StatusMessage } from '../parts.tsx';

interface Draft {
  text: string;
  was: string;
}

/** Unsaved text outlasts a change of page, and the closing of the window. */
function useDraft(name: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  const [draft, setDraft] = useState(
    () => (JSON.parse(localStorage.getItem(name) ?? 'null') as Draft | null) ?? undefined,
  );
  const keep = (next: Draft | undefined): void => {
    if (next) localStorage.setItem(name, JSON.stringify(next));
    else localStorage.removeItem(name);
    setDraft(next);
  };
  return [draft, keep];
}

export function Editor({ name }: { name: string }): JSX.Element {
  const { data, outcome, act } = useDaemon('readFile', { name });
  const [draft, setDraft] = useDraft(name);
  const save = act(async () => {
    if (draft) await ask('saveFile', { name, ...draft });
    setDraft(undefined);
    return 'Saved.';
  });
  return (
    <>
      <textarea
        aria-label={name}
        disabled={data === undefined}
        value={draft?.text ?? data}
        onInput={({ currentTarget }) => {
          setDraft({ text: currentTarget.value, was: draft?.was ?? data ?? '' });
        }}
        onKeyDown={({ ctrlKey, key }) => {
          if (ctrlKey && key === 's') save();
        }}
      />
      <div class="row">
        <button class="primary" disabled={!draft} onClick={save}>
          Save
        </button>
        <button disabled={!draft} onClick={act(() => Promise.resolve(undefined).then(setDraft))}>
          Discard and reload
        </button>
        <StatusMessage
          outcome={draft && !outcome?.failed ? { text: 'Not saved yet.', failed: false } : outcome}
        />
      </div>
    </>
  );
}

export function Memory(): JSX.Element {
  const [name, setName] = useState('MEMORY.md');
  const { data = [], outcome } = useDaemon('files', {});
  return (
    <>
      <div class="row">
        <select
          aria-label="File"
          value={name}
          onChange={({ currentTarget }) => {
            setName(currentTarget.value);
          }}
        >
          {data.map((file) => (
            <option>{file}</option>
          ))}
        </select>
        <span class="quiet grow">
          What Jarvis knows and how it behaves. An edit counts from the next request.
        </span>
      </div>
      <StatusMessage outcome={outcome} />
      <Editor key={name} name={name} />
    </>
  );
}
