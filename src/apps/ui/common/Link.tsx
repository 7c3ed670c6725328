import type { ComponentChildren, JSX } from 'preact';
import { openableLink } from '../../../protocol/links.ts';
import { sendCommand } from './bridge.ts';

/** Opens in the user's browser or mail program. Any other kind of address stays plain text. */
export function Link({ to, children }: { to: string; children: ComponentChildren }): JSX.Element {
  const url = openableLink(to);
  if (!url) return <>{children}</>;
  const open = (event: MouseEvent): void => {
    event.preventDefault();
    sendCommand({ type: 'open_link', url });
  };
  return (
    <a href={url} title={url} draggable={false} onClick={open}>
      {children}
    </a>
  );
}
