import type { Screen } from './screen.ts';
import type { Chrome } from './watch.ts';

/** The user can't see a private screen, so its chrome is a window that is sent each new picture of it. */
export function liveChrome(shell: Chrome, screen: Screen): Chrome {
  let last: Buffer | undefined;
  return {
    offScreen: true,
    async draw(view) {
      const { data } = await screen.capture(view.monitor);
      const pixels = last?.equals(data) ? undefined : (last = data);
      return shell.draw({ ...view, live: { pixels } });
    },
    hide: shell.hide.bind(shell),
  };
}
