import { ChartColumn } from 'lucide';
import type { JSX } from 'preact';
import type { UsageRow } from '../../../../protocol/window/activity.ts';
import { Group } from '../widgets/Group.tsx';
import { Message } from '../widgets/Message.tsx';
import { EmptyState } from '../widgets/Page.tsx';
import { useIsSearching } from '../widgets/row-search.ts';
import { Row } from '../widgets/Row.tsx';
import { useDaemon } from '../window-api.ts';

const COLOURS = 5;
const WEEK = 7;
const TOKENS =
  'Models count text in tokens, which are pieces of words, and paid models charge for each. Text that a model had cached isn’t counted.';

const total = (rows: UsageRow[]): number => rows.reduce((sum, { tokens }) => sum + tokens, 0);
const dayName = (day = ''): string =>
  new Date(`${day}T00:00`).toLocaleDateString(undefined, { month: 'short', day: 'numeric' });

export function Usage(): JSX.Element | null {
  // It holds no setting, so the search finds only the page.
  return useIsSearching() ? null : <Figures />;
}

function Figures(): JSX.Element {
  const { data, outcome } = useDaemon('usage', {});
  if (!data) return <Message outcome={outcome} />;
  const { days, rows } = data;
  if (rows.length === 0)
    return (
      <EmptyState icon={ChartColumn} title={`No tokens used in the last ${days.length} days`}>
        {TOKENS}
      </EmptyState>
    );
  const sources = [...new Set([null, ...rows.map(({ routine }) => routine).sort()])];
  const colourOf = (routine: string | null): string =>
    `shade-${sources.indexOf(routine) % COLOURS}`;
  const periods = {
    Today: 1,
    [`Last ${WEEK} days`]: WEEK,
    [`Last ${days.length} days`]: days.length,
  };
  return (
    <>
      <Group title="Tokens used" description={TOKENS}>
        <li class="boxed-row">
          <dl class="usage-totals">
            {Object.entries(periods).map(([label, count]) => (
              <div>
                <dt class="quiet">{label}</dt>
                <dd>
                  {total(
                    rows.filter(({ day }) => days.slice(-count).includes(day)),
                  ).toLocaleString()}
                </dd>
              </div>
            ))}
          </dl>
        </li>
        <li class="boxed-row">
          <Chart days={days} rows={rows} colourOf={colourOf} />
        </li>
      </Group>
      <Group title="What used them">
        {sources.map((source) => (
          <Row title={source === null ? 'Conversations' : `Routine ${source}`}>
            {total(rows.filter(({ routine }) => routine === source)).toLocaleString()}
            <i class={`colour-key ${colourOf(source)}`} />
          </Row>
        ))}
      </Group>
    </>
  );
}

interface ChartProps {
  days: string[];
  rows: UsageRow[];
  colourOf: (routine: string | null) => string;
}

function Chart({ days, rows, colourOf }: ChartProps): JSX.Element {
  const on = (day: string): UsageRow[] => rows.filter((row) => row.day === day);
  const most = Math.max(1, ...days.map((day) => total(on(day))));
  return (
    <>
      {/* The table below says the same to a screen reader, and to someone with no pointer. */}
      <div class="usage-chart quiet" aria-hidden="true">
        <p>{most.toLocaleString()}</p>
        <div class="usage-bars">
          {days.map((day) => (
            <div title={`${dayName(day)}: ${total(on(day)).toLocaleString()}`}>
              {on(day).map(({ routine, tokens }) => (
                <i class={colourOf(routine)} style={{ height: `${(100 * tokens) / most}%` }} />
              ))}
            </div>
          ))}
        </div>
        <p class="usage-axis">
          <span>{dayName(days[0])}</span>
          <span>Today</span>
        </p>
      </div>
      <details class="usage-table">
        <summary>Show each day</summary>
        <table>
          <thead>
            <tr>
              <th scope="col">Day</th>
              <th scope="col">Tokens</th>
            </tr>
          </thead>
          <tbody>
            {days.toReversed().map((day) => (
              <tr>
                <td>{dayName(day)}</td>
                <td>{total(on(day)).toLocaleString()}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}
