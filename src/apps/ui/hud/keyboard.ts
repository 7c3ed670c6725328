// The text box is the keyboard's home in the HUD.
import { useLayoutEffect } from 'preact/hooks';
import { send } from './send.ts';

export function focusRequestBox(): void {
  document.querySelector<HTMLElement>('.request-box')?.focus();
}

const isTextField = (target: EventTarget | null): boolean =>
  target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

function onKeyDown({ key, ctrlKey, altKey, target, isComposing }: KeyboardEvent): void {
  if (isComposing) return;
  if (key === 'Escape') send({ type: 'close' });
  // After a click on the HUD's text, what the user types still belongs in the box.
  else if (/^\S$/u.test(key) && !ctrlKey && !altKey && !isTextField(target)) focusRequestBox();
}

/** `typing` tells whether the window can take the keyboard. If it can't, a click on a text field asks for one that can. */
export function useKeyboard(typing: boolean): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener('keydown', onKeyDown, listening);
    const askForKeyboard = ({ target }: MouseEvent): void => {
      if (isTextField(target)) send({ type: 'type' });
    };
    if (!typing) addEventListener('click', askForKeyboard, listening);
    else if (!isTextField(document.activeElement)) focusRequestBox();
    return () => {
      listening.abort();
    };
  }, [typing]);
  // A button that has acted often goes away, and takes the focus with it.
  useLayoutEffect(() => {
    if (typing && document.activeElement === document.body) focusRequestBox();
  });
}
