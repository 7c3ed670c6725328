import type { ComponentChildren, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { RowSearchContext } from './row-search.ts';

interface Props {
  title?: string;
  description?: ComponentChildren;
  /** These buttons stand beside the title, as "Add" does. */
  actions?: ComponentChildren;
  /** Each child is a `Row`, or is made of one. */
  children: ComponentChildren;
}

/** Draws rows together in one box, under a title. */
export function Group({ title, description, actions, children }: Props): JSX.Element {
  const { words, around } = useContext(RowSearchContext);
  return (
    <section class="group">
      {(title ?? description ?? actions) && (
        <div class="group-heading">
          <div class="grow">
            {title && <h2>{title}</h2>}
            {description && <p class="quiet">{description}</p>}
          </div>
          {actions}
        </div>
      )}
      <RowSearchContext value={{ words, around: `${around} ${title ?? ''}` }}>
        <ul class="boxed">{children}</ul>
      </RowSearchContext>
    </section>
  );
}
