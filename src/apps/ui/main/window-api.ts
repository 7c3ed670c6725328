import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isRpcReply, RpcCaller } from '../../../protocol/rpc.ts';
import type {
  WindowInput,
  WindowMethod,
  WindowMethods,
  WindowOutput,
} from '../../../protocol/window-api.ts';
import type { FromMain, ToMain } from '../../../protocol/pages.ts';
import { bridge } from '../common/bridge.ts';

const shell = bridge<ToMain, FromMain>();
const daemon = new RpcCaller<WindowMethods>({ schemas: 'trusted', send: shell.send });
const listeners = new Set<(message: ToMain) => void>();

export const { send } = shell;

/** Call this after the first render, so that something is there to hear the first message. */
export function connect(): void {
  shell.listen((message) => {
    if (isRpcReply(message)) {
      daemon.receive(message);
      return;
    }
    if (message.type === 'fatal') daemon.rejectAll(new Error(message.message));
    if (message.type === 'restarted')
      daemon.rejectAll(new Error('Jarvis stopped unexpectedly. Try again.'));
    for (const listener of [...listeners]) listener(message);
  });
}

export function ask<M extends WindowMethod>(
  method: M,
  input: WindowInput<M>,
): Promise<WindowOutput<M>> {
  return daemon.call(method, input);
}

/** Use this for a request that reports its progress or can be cancelled. */
export const askWith = daemon.call.bind(daemon);

/** Listens for as long as the window is open. */
export function onMessage(listener: (message: ToMain) => void): void {
  listeners.add(listener);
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

export interface ActionState {
  outcome: Outcome | undefined;
  busy: boolean;
  /** Gives an event handler that does the work, and shows the text that it gives or how it failed. */
  act: <Args extends unknown[]>(
    work: (...args: Args) => Promise<unknown>,
  ) => (...args: Args) => void;
  /** Does the work at once in the same way, and resolves to whether it went well. */
  attempt: (work: () => Promise<unknown>) => Promise<boolean>;
}

export function useAction(after?: () => void): ActionState {
  const [outcome, setOutcome] = useState<Outcome>();
  const [busy, setBusy] = useState(false);
  const settle = (result: Outcome | undefined): void => {
    setOutcome(result);
    setBusy(false);
    after?.();
  };
  const attempt: ActionState['attempt'] = async (work) => {
    setBusy(true);
    try {
      const text = await work();
      settle(typeof text === 'string' ? { text, failed: false } : undefined);
      return true;
    } catch (error) {
      settle(failureOf(error));
      return false;
    }
  };
  const act: ActionState['act'] =
    (work) =>
    (...args) =>
      void attempt(() => work(...args));
  return { outcome, busy, act, attempt };
}

/** After each of these, what the daemon would answer may have changed. */
const CHANGES: ToMain['type'][] = ['turn_finished', 'ring', 'routine', 'restarted', 'settings'];

export interface Loading<T> extends ActionState {
  data: T | undefined;
  /** Resolves once the new data has arrived, or has failed to. */
  reload: () => Promise<void>;
}

/** Asks the daemon, and asks again after each action and whenever Jarvis has done something. */
export function useDaemon<M extends WindowMethod>(
  method: M,
  input: WindowInput<M>,
): Loading<WindowOutput<M>> {
  const [state, setState] = useState<{ data?: WindowOutput<M>; failure?: Outcome }>({});
  const requests = useRef({ input, sent: 0, shown: 0 }).current;
  requests.input = input;
  const reload = async (): Promise<void> => {
    const number = ++requests.sent;
    const next = await ask(method, requests.input).then(
      (data) => ({ data }),
      (error: unknown) => ({ failure: failureOf(error) }),
    );
    // A slow answer mustn't replace the answer to a later request.
    if (number < requests.shown) return;
    requests.shown = number;
    setState(next);
  };
  const action = useAction(() => void reload());
  useMessages(({ type }) => {
    if (CHANGES.includes(type)) void reload();
  });
  useLayoutEffect(() => void reload(), [method, JSON.stringify(input)]);
  return { ...action, data: state.data, outcome: state.failure ?? action.outcome, reload };
}

export function failureOf(error: unknown): Outcome {
  return { text: error instanceof Error ? error.message : String(error), failed: true };
}
