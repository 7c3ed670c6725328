import type { Bridge } from '../../../protocol/pages.ts';

/** What the preload script exposes. */
export function bridge<Incoming, Outgoing>(): Bridge<Incoming, Outgoing> {
  return (window as unknown as { jarvis: Bridge<Incoming, Outgoing> }).jarvis;
}
