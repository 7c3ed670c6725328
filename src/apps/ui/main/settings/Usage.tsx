import type { JSX } from 'preact';
import type { UsageRow } from '../../../../protocol/window/activity.ts';
import { useDaemon } from '../window-api.ts';
import { StatusMessage } from '../parts.tsx';

const COLOURS = 5;

const total = (rows: UsageRow[]): number => rows.reduce((sum, { tokens }) => sum + tokens, 0);
const dayName = (day = ''): string =>
  new Date(`${day}T00:00`).toLocaleDateString(undefined, { month: 'short', day: 'numeric' });

export function Usage(): JSX.Element {
  const { data, outcome } = useDaemon('usage', {});
  if (!data) return <StatusMessage outcome={outcome} />;
  const { days, rows } = data;
  if (rows.length === 0)
    return <p class="empty">No tokens were used in the last {days.length} days.</p>;
  const sources = [...new Set([null, ...rows.map(({ routine }) => routine).sort()])];
  const on = (day: string): UsageRow[] => rows.filter((row) => row.day === day);
  const most = Math.max(1, ...days.map((day) => total(on(day))));
  const colour = (routine: string | null): string => `series-${sources.indexOf(routine) % COLOURS}`;
  return (
    <>
      <p class="quiet">
        Tokens a day: all output, and the input that no cache served. The highest bar is{' '}
        {most.toLocaleString()}.
      </p>
      <figure>
        <ol class="chart">
          {days.map((day) => {
            const said = `${dayName(day)}: ${total(on(day)).toLocaleString()}`;
            return (
              <li title={said}>
                <span class="for-readers">{said}</span>
                {on(day).map(({ routine, tokens }) => (
                  <i class={colour(routine)} style={{ height: `${(100 * tokens) / most}%` }} />
                ))}
              </li>
            );
          })}
        </ol>
        <figcaption class="row quiet">
          <span class="grow">{dayName(days[0])}</span>
          <span>{dayName(days.at(-1))}</span>
        </figcaption>
      </figure>
      <ul class="list">
        {sources.map((source) => (
          <li>
            <i class={`swatch ${colour(source)}`} />
            <span class="grow">{source === null ? 'Conversation' : `Routine ${source}`}</span>
            {total(rows.filter(({ routine }) => routine === source)).toLocaleString()}
          </li>
        ))}
      </ul>
    </>
  );
}
