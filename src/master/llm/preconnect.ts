/** Leaves a connection open for the request that is coming. Without TLS there is no handshake worth saving. */
export async function preconnect(address: string, signal: AbortSignal): Promise<void> {
  if (address.startsWith('https:'))
    await fetch(new URL(address).origin, { method: 'HEAD', redirect: 'manual', signal });
}
