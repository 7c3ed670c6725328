import type { JSX } from 'preact';

/** Ends a card's list by saying that it is empty, or how much was left out. */
export function More({ card }: { card: { entries: unknown[]; more: number } }): JSX.Element | null {
  if (card.more > 0) return <p class="card-note quiet">and {card.more} more</p>;
  return card.entries.length === 0 ? <p class="card-note quiet">Empty</p> : null;
}
