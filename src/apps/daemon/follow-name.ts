import type { Foundation } from './foundation.ts';

/** Tells the windows and the notifications whenever the assistant's name changes. The wake word reads it from the workspace. */
export function followName({
  workspace,
  events,
  desktop,
}: Pick<Foundation, 'workspace' | 'events' | 'desktop'>): Disposable {
  desktop.notifications.sender = workspace.name;
  // Any tool may have changed the file, as undo does, and the watch would notice only a moment later.
  events.subscribe(({ type }) => {
    if (type === 'tool_finished') void workspace.refreshName();
  });
  return workspace.watchName((name) => {
    desktop.notifications.sender = name;
    events.emit({ type: 'name', name });
  });
}
