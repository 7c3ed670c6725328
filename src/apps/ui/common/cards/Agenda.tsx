import type { JSX } from 'preact';
import { More } from './More.tsx';
import { press, type CardProps } from './press.ts';

const PERIODS = ['Today', 'Tomorrow', 'This week', 'Next week'];

export function Agenda({ card, send }: CardProps<'agenda'>): JSX.Element {
  const days = Map.groupBy(card.entries, ({ day }) => day);
  const ask = (when: string): void => {
    send(press(`What is on ${when}?`, 'readsCalendars', { when }));
  };
  return (
    <>
      <div class="agenda">
        {Array.from(days, ([day, entries]) => (
          <>
            <h3>{day}</h3>
            <ul>
              {entries.map(({ time, title, place }) => (
                <li>
                  <span class="quiet">{time}</span>
                  <span class="event">
                    <bdi>{title}</bdi> {place && <bdi class="quiet">{place}</bdi>}
                  </span>
                </li>
              ))}
            </ul>
          </>
        ))}
      </div>
      <More card={card} />
      <div class="card-actions">
        {PERIODS.map((period) => (
          <button class="small" onClick={ask.bind(null, period.toLowerCase())}>
            {period}
          </button>
        ))}
      </div>
    </>
  );
}
