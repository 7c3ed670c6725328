import { useEffect, useRef, useState } from 'preact/hooks';

interface OpenDialog<Which> {
  open: Which | undefined;
  show: (which: Which) => void;
  close: () => void;
}

/** Says which of a page's dialogs is open. If the button that opened one has gone when it closes, the page's first control takes the focus. */
export function useOpenDialog<Which>(): OpenDialog<Which> {
  const [open, setOpen] = useState<Which>();
  const wasOpen = useRef(false);
  useEffect(() => {
    if (wasOpen.current && open === undefined && document.activeElement === document.body)
      document.querySelector<HTMLElement>('.column :is(button, input)')?.focus();
    wasOpen.current = open !== undefined;
  }, [open]);
  return { open, show: setOpen, close: setOpen.bind(null, undefined) };
}
