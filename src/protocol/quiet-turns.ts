import { QUIET_PRESSES } from './hud.ts';
import type { ThreadTurn } from './window/conversations.ts';

export const isQuietRequest = (text: string): boolean =>
  Object.values(QUIET_PRESSES).includes(text);

/** A press on a card is no message of the user's, so a thread shows its turn only if it went wrong. */
export function isQuietTurn({ isInstant, request, problem, parts }: ThreadTurn): boolean {
  const wentWell = parts.every(
    (part) => part.kind === 'text' || ['ok', 'running'].includes(part.status),
  );
  return isInstant && problem === undefined && wentWell && isQuietRequest(request);
}
