import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

/** Call `rescue` when the control that had the focus goes away. The focus moves to `ref` once no dialog is open. */
export function useFocusRescue<T extends HTMLElement = HTMLButtonElement>(): [
  ref: RefObject<T | null>,
  rescue: () => void,
] {
  const ref = useRef<T>(null);
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    if (!isDue || document.querySelector('dialog[open]')) return;
    setDue(false);
    if (document.activeElement === document.body) ref.current?.focus();
  });
  return [ref, setDue.bind(null, true)];
}
