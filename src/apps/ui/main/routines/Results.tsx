import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { capitalised } from '../../../../protocol/capitalised.ts';
import { titleOfRoutine } from '../../../../protocol/routine-names.ts';
import type { RoutineList } from '../../../../protocol/window/routines.ts';
import { Markdown } from '../../common/Markdown.tsx';
import { sayMoment } from '../../common/day-names.ts';
import { Group } from '../widgets/Group.tsx';
import { Row } from '../widgets/Row.tsx';

const AT_FIRST = 5;

const OUTCOMES = {
  done: { label: 'Done', kind: 'good' },
  failed: { label: 'Failed', kind: 'bad' },
  budget: { label: 'Reached its limit', kind: 'warn' },
  cancelled: { label: 'Stopped', kind: '' },
  running: { label: 'Running', kind: '' },
};

export function Results({
  runs,
  folders,
}: Pick<RoutineList, 'runs' | 'folders'>): JSX.Element | null {
  const [showsAll, setShowsAll] = useState(false);
  if (runs.length === 0) return null;
  return (
    <Group title="Last results">
      {runs.slice(0, showsAll ? undefined : AT_FIRST).map((run) => {
        const { label, kind } = OUTCOMES[run.outcome];
        const details = [
          capitalised(sayMoment(run.startedAt)),
          folders.slice(1).find(({ path }) => path === run.folder)?.shown,
          run.tokens > 0 && `${run.tokens.toLocaleString()} tokens`,
        ];
        return (
          <Row
            key={run.id}
            title={titleOfRoutine(run.name)}
            description={details.filter(Boolean).join(' · ')}
            below={run.reply && <Markdown text={run.reply} />}
          >
            <span class={`badge ${kind}`}>{label}</span>
          </Row>
        );
      })}
      {runs.length > AT_FIRST && (
        <li key="more" class="boxed-row more-results">
          <button class="plain" onClick={setShowsAll.bind(null, !showsAll)}>
            {showsAll ? 'Show fewer' : 'Show older results'}
          </button>
        </li>
      )}
    </Group>
  );
}
