import { RemoteJarvis } from '../../daemon/dbus-client.ts';

export async function listen({ toggle }: { toggle?: boolean }): Promise<void> {
  using remote = await RemoteJarvis.connect();
  await (toggle ? remote.toggle() : remote.command('Listen'));
}

export async function control(member: 'Dictate' | 'Stop'): Promise<void> {
  using remote = await RemoteJarvis.connect();
  await remote.command(member);
}

export async function mute(state: 'on' | 'off' | 'toggle'): Promise<void> {
  using remote = await RemoteJarvis.connect();
  const { Muted: muted } = await remote.properties();
  await remote.mute(state === 'toggle' ? !muted : state === 'on');
}
