import { RemoteJarvis } from '../../daemon/dbus-client.ts';

export async function control(member: 'Listen' | 'Stop'): Promise<void> {
  using remote = await RemoteJarvis.connect();
  await remote.command(member);
}
