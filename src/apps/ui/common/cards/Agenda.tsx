import type { JSX } from 'preact';
import type { Card } from '../../../../protocol/cards.ts';

export function Agenda({ card }: { card: Extract<Card, { kind: 'agenda' }> }): JSX.Element {
  const days = Map.groupBy(card.entries, ({ day }) => day);
  return (
    <div class="agenda">
      {Array.from(days, ([day, entries]) => (
        <>
          <h3>{day}</h3>
          <ul>
            {entries.map(({ time, title, place }) => (
              <li>
                <span class="quiet">{time}</span>
                <span>
                  <bdi>{title}</bdi> {place && <bdi class="quiet">{place}</bdi>}
                </span>
              </li>
            ))}
          </ul>
        </>
      ))}
      {card.more > 0 && <p class="quiet">and {card.more} more</p>}
    </div>
  );
}
