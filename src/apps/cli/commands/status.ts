import { once } from 'node:events';
import { NotRunning, RemoteJarvis, type Properties } from '../../daemon/dbus-client.ts';
import { interruption } from '../interrupt.ts';
import { print, printJson, type Format } from '../output.ts';

export async function status({
  json,
  follow,
  waybar,
}: Format & { follow?: boolean; waybar?: boolean }): Promise<void> {
  let known: Properties | undefined;
  const show = (properties: Properties | undefined): void => {
    known = properties;
    const { State: state = 'off', Muted: muted = false, Version: version } = properties ?? {};
    const look = muted && state === 'idle' ? 'muted' : state;
    if (waybar) printJson({ text: look, alt: look, class: look, tooltip: `Jarvis: ${look}` });
    else if (json) printJson({ running: properties !== undefined, state, muted, version });
    else print(muted ? `${state} (muted)` : state);
  };
  using remote = await RemoteJarvis.connect().catch((error: unknown) => {
    show(undefined);
    throw error;
  });
  const refresh = async (): Promise<void> => {
    show(await remote.properties().catch(() => undefined));
  };
  if (follow) {
    await remote.onProperties((changed) => {
      if (known) show({ ...known, ...changed });
    });
    await remote.onRunning(() => void refresh());
  }
  await refresh();
  if (follow) await Promise.race([once(interruption(), 'abort'), remote.lost]);
  else if (!known) throw new NotRunning();
}
