import type { IconNode } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { Icon } from '../../common/Icon.tsx';
import { useAction, type Outcome } from '../window-api.ts';
import { Message } from './Message.tsx';
import { useMatches } from './row-search.ts';

export interface RowText {
  icon?: IconNode;
  title: string;
  description?: ComponentChildren;
  /** The search finds the row by these words too. */
  keywords?: string;
}

interface Props extends RowText {
  /** The title is the label of the control with this id. The control is described by `describedBy(id)`. */
  control?: string;
  outcome?: Outcome;
  /** This takes the row's whole width, under its title. */
  below?: ComponentChildren;
  children?: ComponentChildren;
}

export const describedBy = (control: string): string => `${control}-description ${control}-message`;

export function Row({
  icon,
  title,
  description,
  keywords,
  control,
  outcome,
  below,
  children,
}: Props): JSX.Element | null {
  if (!useMatches(title, description, keywords)) return null;
  return (
    <li class={icon ? 'boxed-row has-icon' : 'boxed-row'}>
      <div class="row-line">
        <div class="row-text">
          {icon && <Icon of={icon} />}
          <div class="grow">
            {control ? <label for={control}>{title}</label> : <p dir="auto">{title}</p>}
            <div class="quiet" id={control && `${control}-description`}>
              {description}
            </div>
          </div>
        </div>
        {children && <div class="row-controls">{children}</div>}
      </div>
      {below && <div class="row-below">{below}</div>}
      <Message outcome={outcome} id={control && `${control}-message`} />
    </li>
  );
}

interface ButtonRowProps extends RowText {
  label: string;
  /** The button says this while it works, as in "Testing…". */
  busyLabel?: string;
  kind?: 'primary' | 'danger';
  /** The text that it gives, or its error, is shown in the row. */
  onPress: () => Promise<unknown>;
}

export function ButtonRow({
  label,
  busyLabel,
  kind,
  onPress,
  ...text
}: ButtonRowProps): JSX.Element {
  const { outcome, busy, act } = useAction();
  return (
    <Row {...text} outcome={busy ? undefined : outcome}>
      {/* A disabled button would lose the focus. */}
      <button
        type="button"
        class={kind}
        aria-disabled={busy}
        onClick={busy ? undefined : act(onPress)}
      >
        {busy ? (busyLabel ?? label) : label}
      </button>
    </Row>
  );
}
