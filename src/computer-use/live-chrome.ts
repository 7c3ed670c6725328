import type { Screen } from './screen.ts';
import type { Chrome } from './watch.ts';

/** The chrome of a screen that the user can't see: a window that shows it, which is sent each picture that is new. */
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
