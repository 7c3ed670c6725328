import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useNavigation, type Navigation } from '../navigation.ts';
import { moveDraft } from '../widgets/drafts.ts';
import { ask } from '../window-api.ts';
import { draftKeyOf } from './Composer.tsx';
import { detachWhenOutOfSight } from './DetachedFiles.tsx';
import { listChanged } from './ConversationList.tsx';
import { clearNewConversation, turnMoves, NEW, setCurrentConversation } from './live-turns.ts';
import { ThreadPage } from './ThreadPage.tsx';

function focusMessageBox(): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>('.request-box')?.focus());
}

export function startConversation(go: Navigation['go']): void {
  clearNewConversation();
  go({ page: 'conversations', conversation: NEW });
  focusMessageBox();
  // The hotkey then talks into the new one too. If an answer is on its way, the first message makes the change.
  ask('continueConversation', {}).then(setCurrentConversation.bind(null, NEW), () => undefined);
}

/** Shows the conversation that was asked for. With none, it shows the one that holds the turn, or else the current one. */
export function Conversations(): JSX.Element | null {
  const { place, go } = useNavigation();
  const { conversation, turn } = place;
  // Each visit draws the thread afresh.
  const visit = useRef({ place, number: 0 }).current;
  if (visit.place !== place) Object.assign(visit, { place, number: visit.number + 1 });
  useLayoutEffect(() => {
    if (conversation !== undefined) return undefined;
    let isWanted = true;
    void findConversation(turn).then((id) => {
      if (!isWanted) return;
      go({ page: 'conversations', conversation: id, turn });
      focusMessageBox();
    });
    return () => (isWanted = false);
  }, [place]);
  useLayoutEffect(() => {
    turnMoves.listener = (from, to) => {
      listChanged();
      if (from === undefined || from !== conversation) return;
      const next = { page: 'conversations', conversation: to } as const;
      if (from === NEW) {
        // It is still the same visit, so that the text box keeps its text and the focus.
        visit.place = next;
        moveDraft(draftKeyOf(NEW), draftKeyOf(to));
      }
      go(next);
    };
    return () => delete turnMoves.listener;
  });
  useLayoutEffect(detachWhenOutOfSight, []);
  if (conversation === undefined) return null;
  const onDeleted = (): void => {
    moveDraft(draftKeyOf(conversation), draftKeyOf(NEW));
    listChanged();
    go({ page: 'conversations' });
  };
  return (
    <ThreadPage
      key={visit.number}
      id={conversation}
      found={turn}
      onRenamed={listChanged}
      onDeleted={onDeleted}
    />
  );
}

async function findConversation(turn: string | undefined): Promise<string> {
  const find = (input: { turn?: string }): Promise<string | null> =>
    ask('findConversation', input).catch(() => null);
  const current = (await find({})) ?? NEW;
  setCurrentConversation(current);
  return (turn === undefined ? null : await find({ turn })) ?? current;
}
