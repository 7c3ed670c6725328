import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  header: ComponentChildren;
  footer: ComponentChildren;
  children: ComponentChildren;
  /** These stay in view above and below the middle while it scrolls. */
  above?: ComponentChildren;
  below?: ComponentChildren;
  /** Lets the keyboard reach a middle that has no control of its own. */
  scrollsByKeys?: boolean;
  /** It is told the height that would show everything. In a lower window, the middle scrolls. */
  onHeight: (height: number) => void;
}

const BORDERS = 2;

export function Frame(props: Props): JSX.Element {
  const { header, footer, children, above, below, onHeight, scrollsByKeys } = props;
  const frame = useRef<HTMLDivElement>(null);
  const told = useRef(0);
  useLayoutEffect(() => {
    const parts = [
      ...(frame.current?.querySelectorAll(':scope > :not(main), :scope > main > *') ?? []),
    ];
    const measure = (): void => {
      const height = parts.reduce(
        (sum, part) => sum + part.getBoundingClientRect().height,
        BORDERS,
      );
      if (height !== told.current) onHeight((told.current = height));
    };
    measure();
    // A part can also grow by itself, as the text box does.
    const observer = new ResizeObserver(measure);
    for (const part of parts) observer.observe(part);
    return observer.disconnect.bind(observer);
  });
  return (
    <div class="frame" ref={frame}>
      <header>{header}</header>
      {above}
      <main tabIndex={scrollsByKeys ? 0 : undefined}>
        <div class="content">{children}</div>
      </main>
      {below}
      {footer && <footer>{footer}</footer>}
    </div>
  );
}
