import { useLayoutEffect } from 'preact/hooks';

/** When the control that has the focus goes away, the focus moves to the row that is in its place, or else to the page. */
export function useKeptFocus(): void {
  useLayoutEffect(() => {
    let focused: Element | undefined;
    let list: Element | null | undefined;
    let place = 0;
    const onFocus = ({ target }: FocusEvent): void => {
      // A dialog gives the focus back to the control that opened it.
      if (!(target instanceof Element) || target.closest('dialog')) return;
      const row = target.closest('.boxed > li');
      focused = target;
      list = row?.parentElement;
      place = row && list ? [...list.children].indexOf(row) : 0;
    };
    const observer = new MutationObserver(() => {
      if (document.activeElement !== document.body || focused?.isConnected !== false) return;
      const rows = list?.isConnected ? [...list.children] : [];
      const button = (rows[place] ?? rows.at(-1))?.querySelector('button');
      (button ?? document.querySelector<HTMLElement>('main .scroller'))?.focus();
    });
    document.addEventListener('focusin', onFocus);
    observer.observe(document.body, { childList: true, subtree: true });
    return () => {
      document.removeEventListener('focusin', onFocus);
      observer.disconnect();
    };
  }, []);
}
