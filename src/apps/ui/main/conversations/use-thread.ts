import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ThreadPage, ThreadTurn } from '../../../../protocol/window/conversations.ts';
import { ask, failureOf, useMessages, type Outcome } from '../window-api.ts';
import { dropEnded, NEW } from './live-turns.ts';

export interface Thread {
  /** It is undefined while it loads, and null if the conversation is gone. */
  page: ThreadPage | null | undefined;
  failure: Outcome | undefined;
  reload: () => void;
  loadOlder: () => void;
}

const EMPTY: ThreadPage = { title: 'New conversation', turns: [], older: undefined };

/** Loads a conversation's latest turns, or all from the turn `back` on, and keeps them up to date. */
export function useThread(id: string, back: string | undefined): Thread {
  const [state, setState] = useState<Pick<Thread, 'page' | 'failure'>>({
    page: id === NEW ? EMPTY : undefined,
    failure: undefined,
  });
  const latest = useRef({
    page: state.page,
    loading: Promise.resolve(),
    wantsOlder: false,
  }).current;
  // Each load builds on the one before it, so they run one at a time.
  const load = (next: () => Promise<ThreadPage | null | undefined>): void => {
    latest.loading = latest.loading.then(next).then(
      (page) => {
        latest.page = page;
        setState({ page, failure: undefined });
      },
      (error: unknown) => {
        setState({ page: latest.page, failure: failureOf(error) });
      },
    );
  };
  const reload = (): void => {
    if (id === NEW) return;
    load(async () => {
      const known = latest.page?.turns ?? [];
      const page = await ask('thread', { id, back: known[0]?.id ?? back });
      dropEnded(page?.turns ?? []);
      return page && { ...page, turns: reusing(known, page.turns) };
    });
  };
  const loadOlder = (): void => {
    if (latest.wantsOlder || latest.page?.older === undefined) return;
    latest.wantsOlder = true;
    load(async () => {
      const { page } = latest;
      if (page?.older === undefined) return page;
      const older = await ask('thread', { id, before: page.older });
      return older && { ...older, turns: [...older.turns, ...page.turns] };
    });
    void latest.loading.then(() => (latest.wantsOlder = false));
  };
  useLayoutEffect(reload, [id]);
  useMessages(({ type }) => {
    if (type === 'turn_finished' || type === 'job_finished' || type === 'restarted') reload();
  });
  return { ...state, reload, loadOlder };
}

/** A turn that hasn't changed stays the same object, so it isn't drawn again. */
function reusing(known: ThreadTurn[], loaded: ThreadTurn[]): ThreadTurn[] {
  const byId = new Map(known.map((turn) => [turn.id, turn]));
  return loaded.map((turn) => {
    const old = byId.get(turn.id);
    return old && JSON.stringify(old) === JSON.stringify(turn) ? old : turn;
  });
}
