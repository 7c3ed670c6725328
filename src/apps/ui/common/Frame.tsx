import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  header: ComponentChildren;
  footer: ComponentChildren;
  children: ComponentChildren;
  /** Lets the keyboard reach a middle that has no control of its own. */
  scrollsByKeys?: boolean;
  /** Told the height that would show everything. In a lower window, the middle scrolls. */
  onHeight: (height: number) => void;
}

export function Frame({ header, footer, children, onHeight, scrollsByKeys }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const told = useRef(0);
  useLayoutEffect(() => {
    const [top, middle, bottom] = frame.current?.children ?? [];
    const parts = [top, middle?.firstElementChild, bottom];
    const borders = 2;
    const height = parts.reduce(
      (sum, part) => sum + (part?.getBoundingClientRect().height ?? 0),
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
      <footer>{footer}</footer>
    </div>
  );
}
