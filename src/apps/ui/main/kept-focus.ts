import { useLayoutEffect } from 'preact/hooks';

function partsAround(element: Element): Element[] {
  const part = element.parentElement?.closest('section, article, dialog, .column');
  return part ? [part, ...partsAround(part)] : [];
}

/** Notes where a control stands, and gives a function that finds the nearest thing to focus once it is gone. */
function successorOf(control: Element): () => HTMLElement | null {
  const row = control.closest('.boxed > li');
  const list = row?.parentElement;
  const place = row && list ? [...list.children].indexOf(row) : 0;
  const around = partsAround(control);
  return () => {
    const rows = list?.isConnected ? [...list.children] : [];
    const button = [rows[place] ?? rows.at(-1), ...around]
      .map((part) => part?.querySelector('button'))
      .find((one) => one?.isConnected);
    return button ?? document.querySelector<HTMLElement>('main .scroller');
  };
}

/** When the control that has the focus goes away, the focus moves to the row that is in its place, or else to the page. */
export function useKeptFocus(): void {
  useLayoutEffect(() => {
    // A dialog gives the focus back to the control that opened it, so the page's last control is kept apart.
    const last = new Map<boolean, { control: Element; successor: () => HTMLElement | null }>();
    const onFocus = ({ target: control }: FocusEvent): void => {
      if (control instanceof Element)
        last.set(control.closest('dialog') !== null, { control, successor: successorOf(control) });
    };
    const observer = new MutationObserver(() => {
      if (document.activeElement !== document.body) return;
      const focused = last.get(document.querySelector(':modal') !== null);
      if (focused?.control.isConnected === false)
        focused.successor()?.focus({ preventScroll: true });
    });
    document.addEventListener('focusin', onFocus);
    observer.observe(document.body, { childList: true, subtree: true });
    return () => {
      document.removeEventListener('focusin', onFocus);
      observer.disconnect();
    };
  }, []);
}
