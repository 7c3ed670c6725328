import { PanelLeft, type IconNode } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { Icon, IconButton } from '../../common/Icon.tsx';
import { useNavigation } from '../navigation.ts';

interface HeaderProps {
  title: string;
  /** These buttons stand at the end of the bar. */
  actions?: ComponentChildren;
}

export function HeaderBar({ title, actions }: HeaderProps): JSX.Element {
  const { showSidebar } = useNavigation();
  const show = (): void => {
    showSidebar();
    requestAnimationFrame(() => document.querySelector<HTMLElement>('.sidebar button')?.focus());
  };
  return (
    <header class="header-bar">
      <IconButton class="plain when-narrow" icon={PanelLeft} label="Show sidebar" onPress={show} />
      <h1 id="title" class="grow one-line" dir="auto">
        {title}
      </h1>
      {actions}
    </header>
  );
}

/** A page has a bar with its title, and below that a column that scrolls. */
export function Page({
  title,
  actions,
  children,
}: HeaderProps & { children: ComponentChildren }): JSX.Element {
  return (
    <main aria-labelledby="title">
      <HeaderBar title={title} actions={actions} />
      <div class="scroller" tabIndex={0}>
        <div class="column">{children}</div>
      </div>
    </main>
  );
}

interface EmptyProps {
  icon: IconNode;
  title: string;
  /** Says how to get the first item, and may hold a button for that. */
  children?: ComponentChildren;
}

export function EmptyState({ icon, title, children }: EmptyProps): JSX.Element {
  return (
    <div class="empty-state">
      <Icon of={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
