import type { Card } from '../../../../protocol/cards.ts';
import { replacesCard } from '../../../../protocol/hud.ts';
import { isQuietTurn } from '../../../../protocol/quiet-turns.ts';
import type { ThreadTurn } from '../../../../protocol/window/conversations.ts';

/** Gives the turns to draw. A press on a card shows on that card, and gets a turn of its own only if it goes wrong. */
export function shownTurns(stored: ThreadTurn[], live: ThreadTurn[]): ThreadTurn[] {
  // A live turn stands in for its stored self, which is unfinished or not there yet.
  const all = new Map([...stored, ...live].map((turn) => [turn.id, turn]));
  const fresher: Card[] = [];
  const shown: ThreadTurn[] = [];
  for (const turn of [...all.values()].reverse()) {
    if (isQuietTurn(turn)) fresher.push(...cardsOf(turn));
    else shown.push(withCards(turn, fresher));
  }
  return shown.reverse();
}

const cardsOf = ({ parts }: ThreadTurn): Card[] =>
  parts.flatMap((part) => (part.kind === 'call' ? (part.card ?? []) : []));

function withCards(turn: ThreadTurn, fresher: Card[]): ThreadTurn {
  const latestOf = (card: Card): Card => fresher.find((later) => updates(later, card)) ?? card;
  if (fresher.length === 0 || cardsOf(turn).every((card) => latestOf(card) === card)) return turn;
  const parts = turn.parts.map((part) =>
    part.kind === 'call' && part.card ? { ...part, card: latestOf(part.card) } : part,
  );
  return { ...turn, parts };
}

/** Today's timer has no place on the card of one that rang last week. */
function updates(later: Card, earlier: Card): boolean {
  if (later.kind !== 'timers' || earlier.kind !== 'timers') return replacesCard(later, earlier);
  return earlier.entries.some(({ id }) => later.entries.some((timer) => timer.id === id));
}
