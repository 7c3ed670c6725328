import type { Bridge } from '../../../protocol/pages.ts';
import type { UserCommand } from '../../../protocol/shell-channel.ts';

/** Gives what the preload script exposes. */
export function bridge<Incoming, Outgoing>(): Bridge<Incoming, Outgoing> {
  return (window as unknown as { jarvis: Bridge<Incoming, Outgoing> }).jarvis;
}

/** The HUD and the main window both take these, so the parts that they share can send them. */
export function sendCommand(command: UserCommand): void {
  bridge<unknown, UserCommand>().send(command);
}
