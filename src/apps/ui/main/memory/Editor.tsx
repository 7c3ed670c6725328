import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { SavedFile } from '../../../../protocol/window/files.ts';
import { useDraft } from '../widgets/drafts.ts';
import { Message } from '../widgets/Message.tsx';
import { ask, useAction, useDaemon } from '../window-api.ts';
import { withoutLostLines, type FileDraft } from './file-draft.ts';

/** Edits one of the workspace's files, or the settings. */
export function Editor({ name, label = name }: { name: string; label?: string }): JSX.Element {
  const { data, outcome: failure, reload } = useDaemon('readFile', { name });
  const { outcome, busy, act } = useAction();
  const [draft, setDraft] = useDraft<FileDraft>(name);
  const latest = useRef(draft);
  latest.current = draft;
  // This happens only on opening, so that the text never moves while the user types.
  useLayoutEffect(() => {
    if (draft && data !== undefined && name.endsWith('.md'))
      setDraft(withoutLostLines(draft, data));
  }, [data === undefined]);

  const submit = act(async (sent: FileDraft) => {
    const result = await ask('saveFile', { name, ...sent });
    await reload();
    const typedSince = latest.current?.text === sent.text ? undefined : latest.current?.text;
    if (result.type === 'invalid') {
      if (typedSince === undefined) setDraft({ text: result.text, was: result.was });
      throw new Error(
        `Not saved. The settings changed while you were editing, and the two changes don’t fit together. Both are in the text now. Put this right, and save again:\n${result.problem}`,
      );
    }
    setDraft(typedSince === undefined ? undefined : { text: typedSince, was: sent.text });
    return saySaved(result);
  });
  const save = (): void => {
    if (draft && !busy) submit(draft);
  };
  const discard = act(async () => {
    await reload();
    setDraft(undefined);
  });

  return (
    <div
      class="file-editor"
      onKeyDown={(event) => {
        if (!event.ctrlKey || event.key.toLowerCase() !== 's') return;
        event.preventDefault();
        save();
      }}
    >
      <textarea
        aria-label={label}
        spellcheck={false}
        readOnly={data === undefined && !draft}
        value={draft?.text ?? data ?? ''}
        onInput={({ currentTarget }) => {
          latest.current = { text: currentTarget.value, was: draft?.was ?? data ?? '' };
          setDraft(latest.current);
        }}
      />
      <Message outcome={failure ?? (busy || (draft && !outcome?.failed) ? undefined : outcome)} />
      <div class="file-editor-buttons">
        <span class="quiet grow">
          {draft
            ? 'Not saved yet. Press Ctrl+S to save.'
            : 'A change counts from your next request.'}
        </span>
        {/* A disabled button would lose the focus. */}
        <button aria-disabled={!draft} onClick={discard}>
          Discard changes
        </button>
        <button class="primary" aria-disabled={!draft} onClick={save}>
          Save
        </button>
      </div>
    </div>
  );
}

function saySaved({ wasMerged, contested }: Extract<SavedFile, { type: 'saved' }>): string {
  if (contested.length > 0)
    return `Saved. What you edited here was changed or forgotten in the meantime. Your version was kept, so delete it if you no longer want it:\n${contested.join('\n')}`;
  return wasMerged ? 'Saved, together with what had changed in the meantime.' : 'Saved.';
}
