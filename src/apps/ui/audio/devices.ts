const KINDS = { microphone: 'audioinput', speaker: 'audiooutput' };

type DeviceKind = keyof typeof KINDS;

/** Lists the real devices, without the entry that stands for the default. */
export async function devicesOf(wanted: DeviceKind): Promise<MediaDeviceInfo[]> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind, deviceId }) => kind === KINDS[wanted] && deviceId !== 'default');
}

/** The settings hold a device's name, since its id is a new one at each start. */
export async function idOf(
  kind: DeviceKind,
  name: string | undefined,
): Promise<string | undefined> {
  if (name === undefined) return undefined;
  return (await devicesOf(kind)).find(({ label }) => label === name)?.deviceId;
}
