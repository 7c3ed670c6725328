const OPENABLE = ['http:', 'https:', 'mailto:'];

/** Gives the address as the browser would get it, or undefined if it isn't a web or mail address. */
export function openableLink(address: string): string | undefined {
  const url = URL.parse(address);
  return url && OPENABLE.includes(url.protocol) ? url.href : undefined;
}
