import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  header: ComponentChildren;
  footer: ComponentChildren;
  children: ComponentChildren;
  /** This stays in view above the footer while the middle scrolls. */
  pinned?: ComponentChildren;
  /** Lets the keyboard reach a middle that has no control of its own. */
  scrollsByKeys?: boolean;
  /** It is told the height that would show everything. In a lower window, the middle scrolls. */
  onHeight: (height: number) => void;
}

export function Frame({
  header,
  footer,
  children,
  pinned,
  onHeight,
  scrollsByKeys,
}: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const told = useRef(0);
  useLayoutEffect(() => {
    const parts = frame.current?.querySelectorAll(':scope > :not(main), :scope > main > *') ?? [];
    const borders = 2;
    const height = [...parts].reduce(
      (sum, part) => sum + part.getBoundingClientRect().height,
      borders,
    );
    if (height !== told.current) onHeight((told.current = height));
  });
  return (
    <div class="frame" ref={frame}>
      <header>{header}</header>
      <main tabIndex={scrollsByKeys ? 0 : undefined}>
        <div class="content">{children}</div>
      </main>
      {pinned}
      {footer && <footer>{footer}</footer>}
    </div>
  );
}
