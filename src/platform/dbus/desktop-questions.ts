/** A portal that remembers the user's consent answers sooner than this, and shows no dialog. */
const DIALOG_AFTER_MS = 700;

const listeners = new Set<(isAsking: boolean) => void>();

/** Calls back when one of the desktop's own dialogs starts to wait for the user, and when it ends. */
export function watchQuestions(listener: (isAsking: boolean) => void): Disposable {
  listeners.add(listener);
  return { [Symbol.dispose]: () => void listeners.delete(listener) };
}

/** Marks a request that the desktop may put to the user, until it is disposed of. */
export function possibleQuestion(): Disposable {
  let isAsking = false;
  const tell = (now: boolean): void => {
    isAsking = now;
    for (const listener of listeners) listener(now);
  };
  const timer = setTimeout(tell, DIALOG_AFTER_MS, true);
  return {
    [Symbol.dispose]() {
      clearTimeout(timer);
      if (isAsking) tell(false);
    },
  };
}
