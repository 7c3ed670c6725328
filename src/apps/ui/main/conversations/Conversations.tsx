import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ConversationRow } from '../../../../protocol/window/conversations.ts';
import { Markdown } from '../../common/Markdown.tsx';
import { ask, useDaemon } from '../window-api.ts';
import { ConfirmButton, List, StatusMessage, formatTime } from '../parts.tsx';

export function Conversations(): JSX.Element {
  const [query, setQuery] = useState('');
  const [open, setOpen] = useState<ConversationRow>();
  const { data, outcome, reload } = useDaemon('conversations', { query });
  const close = (): void => {
    setOpen(undefined);
    void reload();
  };
  if (open) return <Transcript row={open} onClose={close} />;
  return (
    <>
      <input
        type="search"
        aria-label="Search conversations"
        placeholder="Search"
        value={query}
        onInput={({ currentTarget }) => {
          setQuery(currentTarget.value);
        }}
      />
      <StatusMessage outcome={outcome} />
      <List
        items={data}
        empty={
          query ? 'Nothing matches.' : 'No conversations yet. Press the hotkey and say something.'
        }
      >
        {(row) => (
          <button class="entry" onClick={setOpen.bind(null, row)}>
            <span class="grow">{row.title}</span>
            <span class="quiet">{formatTime(row.at)}</span>
          </button>
        )}
      </List>
    </>
  );
}

function Transcript({
  row: { id, at },
  onClose,
}: {
  row: ConversationRow;
  onClose: () => void;
}): JSX.Element {
  const { data, outcome, act } = useDaemon('conversation', { id });
  return (
    <>
      <div class="row">
        <button
          ref={(button) => {
            if (document.activeElement === document.body) button?.focus();
          }}
          onClick={onClose}
        >
          Back
        </button>
        <ConfirmButton
          label="Delete"
          question="Your notes stay."
          onConfirm={act(() => ask('deleteConversation', { id }).then(onClose))}
        />
        <span class="quiet">{formatTime(at)}</span>
      </div>
      <StatusMessage outcome={outcome} />
      {data?.map(({ speaker, text }) =>
        speaker === 'tool' ? (
          <p class="quiet">Used {text}</p>
        ) : (
          <div class={speaker === 'user' ? 'bubble' : 'reply'}>
            <span class="for-readers">{speaker === 'user' ? 'You:' : 'Jarvis:'}</span>
            {speaker === 'user' ? text : <Markdown text={text} />}
          </div>
        ),
      )}
    </>
  );
}
