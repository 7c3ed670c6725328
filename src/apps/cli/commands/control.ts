import type { HotkeyName } from '../../../protocol/hotkeys.ts';
import { RemoteJarvis } from '../../daemon/dbus-client.ts';

export interface KeyOptions {
  toggle?: boolean;
  press?: boolean;
  release?: boolean;
}

/** Does what one of the hotkeys would. */
export async function actAsKey(
  name: HotkeyName,
  { toggle, press = false, release = false }: KeyOptions,
): Promise<void> {
  using remote = await RemoteJarvis.connect();
  // The key was pressed or released when this process started, which is earlier than now.
  if (press || release) await remote.reportKey({ name, isDown: press, at: performance.timeOrigin });
  else if (name === 'dictate') await remote.command('Dictate');
  else await (toggle ? remote.toggle() : remote.command('Listen'));
}

export async function stop(): Promise<void> {
  using remote = await RemoteJarvis.connect();
  await remote.command('Stop');
}

export async function mute(state: 'on' | 'off' | 'toggle'): Promise<void> {
  using remote = await RemoteJarvis.connect();
  const { Muted: muted } = await remote.properties();
  await remote.mute(state === 'toggle' ? !muted : state === 'on');
}
