import type { IconNode } from 'lucide';
import { createContext, type ComponentChildren, type JSX } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../../common/Icon.tsx';

export interface Progress {
  /** The first step is 0. */
  at: number;
  count: number;
  back: () => void;
  next: () => void;
  /** Every step shows this under its own content. */
  downloads: ComponentChildren;
}

export const ProgressContext = createContext<Progress | undefined>(undefined);

export function useProgress(): Progress {
  const progress = useContext(ProgressContext);
  if (!progress) throw new Error('A step was drawn outside the welcome.');
  return progress;
}

interface Props {
  icon: IconNode;
  title: string;
  lead: ComponentChildren;
  /** These stand at the end of the bottom bar. */
  buttons: ComponentChildren;
  children: ComponentChildren;
}

/** Draws one page of the welcome, with a bar below it for going back and on. */
export function Step({ icon, title, lead, buttons, children }: Props): JSX.Element {
  const { at, count, back, downloads } = useProgress();
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that led here is gone, so a screen reader goes on from the title.
  useLayoutEffect(() => heading.current?.focus(), []);
  return (
    <main class="welcome" aria-labelledby="title">
      <div class="scroller" tabIndex={0}>
        <div class="column">
          <div class="welcome-heading">
            <Icon of={icon} />
            <h1 id="title" ref={heading} tabIndex={-1}>
              {title}
            </h1>
            <p>{lead}</p>
          </div>
          {children}
          {downloads}
        </div>
      </div>
      <div class="welcome-bar">
        <div>{at > 0 && <button onClick={back}>Back</button>}</div>
        <div class="welcome-dots" role="img" aria-label={`Step ${at + 1} of ${count}`}>
          {Array.from({ length: count }, (_, step) => (
            <span class={step === at ? 'current' : undefined} />
          ))}
        </div>
        <div>{buttons}</div>
      </div>
    </main>
  );
}
