// Typed text outlasts a change of page, Esc and the closing of the window.
import { useReducer } from 'preact/hooks';
import { onMessage, send } from '../window-api.ts';

let secrets: Record<string, string> = {};
onMessage((message) => {
  if (message.type === 'secret_drafts') secrets = message.drafts;
});

type Draft<T> = [draft: T | undefined, setDraft: (draft: T | undefined) => void];

/** The draft is stored on disk under `key`, until it is set to undefined. It must survive being written as JSON. */
export function useDraft<T>(key: string): Draft<T> {
  return useStored(localStorage.getItem(key), (text) => {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  });
}

/** Changes a draft that isn't on show, if there is one. */
export function changeDraft<T>(key: string, change: (draft: T) => T): void {
  const stored = localStorage.getItem(key);
  if (stored) localStorage.setItem(key, JSON.stringify(change(JSON.parse(stored) as T)));
}

/** Adds one text draft to the end of another. */
export function moveDraft(from: string, to: string): void {
  const texts = [to, from].flatMap(
    (key) => (JSON.parse(localStorage.getItem(key) ?? 'null') as string | null) ?? [],
  );
  localStorage.removeItem(from);
  if (texts.length > 0) localStorage.setItem(to, JSON.stringify(texts.join('\n')));
}

/** A draft that may hold a password stays in the shell's memory, until Jarvis quits. */
export function useSecretDraft<T>(key: string): Draft<T> {
  return useStored(secrets[key], (text) => {
    const others = Object.entries(secrets).filter(([other]) => other !== key);
    secrets = Object.fromEntries(text === undefined ? others : [...others, [key, text]]);
    send({ type: 'secret_drafts', drafts: secrets });
  });
}

function useStored<T>(
  stored: string | null | undefined,
  store: (text: string | undefined) => void,
): Draft<T> {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const set = (draft: T | undefined): void => {
    store(draft === undefined ? undefined : JSON.stringify(draft));
    redraw(undefined);
  };
  return [stored ? (JSON.parse(stored) as T) : undefined, set];
}
