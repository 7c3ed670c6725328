import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ConversationRow } from '../../../../protocol/window/conversations.ts';
import { useNavigation } from '../navigation.ts';
import { Message } from '../widgets/Message.tsx';
import { SearchBox } from '../widgets/SearchBox.tsx';
import { useDaemon, useMessages } from '../window-api.ts';
import { periodOf } from './days.ts';
import { NEW, setCurrentConversation } from './live-turns.ts';

const ROWS_AT_ONCE = 40;
const LOOK_AHEAD = 600;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

/** The list is as the user left it when they come back from the settings. */
const kept = { query: '', count: ROWS_AT_ONCE, scrollTop: 0 };
let reloadList: (() => Promise<void>) | undefined;

export function listChanged(): void {
  void reloadList?.();
}

export function ConversationList(): JSX.Element {
  const { place, go } = useNavigation();
  const [{ query, count }, setWanted] = useState({ query: kept.query, count: kept.count });
  const { data, outcome, reload } = useDaemon('conversations', { query, count });
  const list = useRef<HTMLDivElement>(null);
  Object.assign(kept, { query, count });
  reloadList = reload;
  useMessages(({ type }) => {
    if (type === 'job_finished') void reload();
  });
  useLayoutEffect(() => {
    list.current?.scrollTo({ top: kept.scrollTop });
  }, [data === undefined, query]);
  useLayoutEffect(() => {
    if (data) setCurrentConversation(data.current ?? NEW);
  }, [data]);

  const rows = data?.rows ?? [];
  const open = place.page === 'conversations' ? place.conversation : undefined;
  // The list is one stop for the Tab key, and the arrows move within it.
  const tabStop = rows.find(({ id }) => id === open) ?? rows[0];
  const move = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && event.target instanceof HTMLInputElement)
      list.current?.querySelector('button')?.click();
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const buttons = [...(list.current?.querySelectorAll('button') ?? [])];
    const at = buttons.findIndex((button) => button === event.target);
    buttons[Math.max(0, Math.min(buttons.length - 1, at + step))]?.focus();
  };
  const onScroll = ({ currentTarget: view }: { currentTarget: HTMLElement }): void => {
    kept.scrollTop = view.scrollTop;
    const isNearEnd = view.scrollHeight - view.clientHeight - view.scrollTop < LOOK_AHEAD;
    if (isNearEnd && data?.hasMore && rows.length >= count) setWanted({ query, count: 2 * count });
  };
  const rowView = (row: ConversationRow): JSX.Element => (
    <li key={row.id}>
      <button
        class="nav-button conversation"
        aria-current={row.id === open && 'page'}
        tabIndex={row === tabStop ? 0 : -1}
        title={row.title}
        onClick={go.bind(null, {
          page: 'conversations',
          conversation: row.id,
          turn: row.match?.turn,
        })}
      >
        <bdi class="one-line">{row.title}</bdi>
        {row.match && row.match.text !== row.title && (
          <bdi class="quiet one-line">{row.match.text}</bdi>
        )}
      </button>
    </li>
  );
  const groups = Map.groupBy(rows, ({ at }) => (query.trim() === '' ? periodOf(at) : 'Found'));
  return (
    <div class="conversation-list" onKeyDown={move}>
      <SearchBox
        label="Search conversations"
        value={query}
        onInput={(text) => {
          kept.scrollTop = 0;
          setWanted({ query: text, count: ROWS_AT_ONCE });
        }}
      />
      <div class="conversation-rows" ref={list} onScroll={onScroll}>
        <Message outcome={outcome} />
        {Array.from(groups, ([period, own]) => (
          <div key={period}>
            <p class="period" aria-hidden="true">
              {period}
            </p>
            <ul aria-label={period}>{own.map(rowView)}</ul>
          </div>
        ))}
        {data && rows.length === 0 && (
          <p class="quiet nothing" role="status">
            {query.trim() === '' ? 'Your conversations will be listed here.' : 'Nothing matches.'}
          </p>
        )}
      </div>
    </div>
  );
}
