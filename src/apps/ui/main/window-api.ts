import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type {
  WindowAnswer,
  WindowMethod,
  WindowParams,
  WindowReply,
} from '../../../protocol/window-api.ts';
import type { FromMain, ToMain } from '../../../protocol/pages.ts';
import { bridge } from '../common/bridge.ts';

const shell = bridge<ToMain, FromMain>();
const waiting = new Map<string, (reply: WindowReply) => void>();
const listeners = new Set<(message: ToMain) => void>();

export const { send } = shell;

/** Called once something is there to hear the first message. */
export function connect(): void {
  shell.listen((message) => {
    if (message.type === 'desk') waiting.get(message.id)?.(message);
    if (message.type === 'restarted')
      for (const [id, settle] of waiting)
        settle({ type: 'desk', id, error: 'Jarvis stopped unexpectedly. Try again.' });
    for (const listener of listeners) listener(message);
  });
}

export async function ask<M extends WindowMethod>(
  method: M,
  params: WindowParams<M>,
): Promise<WindowAnswer<M>> {
  const id = crypto.randomUUID();
  const reply = new Promise<WindowReply>((resolve) => waiting.set(id, resolve));
  send({ type: 'desk', id, method, params });
  const { answer, error } = await reply.finally(() => waiting.delete(id));
  if (error !== undefined) throw new Error(error);
  return answer as WindowAnswer<M>;
}

export function useMessages(listener: (message: ToMain) => void): void {
  useLayoutEffect(() => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  });
}

export interface Outcome {
  text: string;
  failed: boolean;
}

export interface Doing {
  outcome: Outcome | undefined;
  busy: boolean;
  /** Gives an event handler that does the work, and shows the text that it gives or how it failed. */
  act: <Args extends unknown[]>(
    work: (...args: Args) => Promise<unknown>,
  ) => (...args: Args) => void;
}

export function useDoing(after?: () => void): Doing {
  const [outcome, setOutcome] = useState<Outcome>();
  const [busy, setBusy] = useState(false);
  const settle = (result: Outcome | undefined): void => {
    setOutcome(result);
    setBusy(false);
    after?.();
  };
  const act: Doing['act'] =
    (work) =>
    (...args) => {
      setBusy(true);
      work(...args).then(
        (text) => {
          settle(typeof text === 'string' ? { text, failed: false } : undefined);
        },
        (error: unknown) => {
          settle(failureOf(error));
        },
      );
    };
  return { outcome, busy, act };
}

/** An answer that is asked for again after each action, and whenever Jarvis has done something. */
export function useDaemon<M extends WindowMethod>(
  method: M,
  params: WindowParams<M>,
): Doing & { data: WindowAnswer<M> | undefined; reload: () => void } {
  const [state, setState] = useState<{ data?: WindowAnswer<M>; failure?: Outcome }>({});
  const [version, setVersion] = useState(0);
  const reload = (): void => {
    setVersion((count) => count + 1);
  };
  const doing = useDoing(reload);
  useMessages(({ type }) => {
    if (['turn_finished', 'ring', 'routine', 'restarted', 'settings'].includes(type)) reload();
  });
  useEffect(() => {
    let current = true;
    void ask(method, params)
      .then(
        (data) => ({ data }),
        (error: unknown) => ({ failure: failureOf(error) }),
      )
      .then((next) => {
        if (current) setState(next);
      });
    return () => (current = false);
  }, [method, JSON.stringify(params), version]);
  return { ...doing, data: state.data, outcome: state.failure ?? doing.outcome, reload };
}

function failureOf(error: unknown): Outcome {
  return { text: error instanceof Error ? error.message : String(error), failed: true };
}
