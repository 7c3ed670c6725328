import { Clock, Layers } from 'lucide';
import type { JSX } from 'preact';
import type { Job, WaitingTurn } from '../../../protocol/jobs.ts';
import { lastLines } from '../../../protocol/progress-text.ts';
import { Elapsed } from '../common/cards/Clocks.tsx';
import { Icon } from '../common/Icon.tsx';
import { ActionButton } from './ActionButton.tsx';

interface Props {
  waiting: WaitingTurn[];
  jobs: Job[];
}

export function Backlog({ waiting, jobs }: Props): JSX.Element | null {
  if (waiting.length + jobs.length === 0) return null;
  return (
    <section class="backlog" aria-label="Waiting requests and background jobs">
      <ul>
        {jobs.map(({ id, task, text, startedAt }) => (
          <li key={`job ${id}`} class="job">
            <span class="tag">
              <Icon of={Layers} />
              Job {id}
            </span>
            <div class="grow">
              <p class="one-line">{asOneLine(task)}</p>
              <p class="one-line quiet">{lastLines(text, 1)[0] ?? 'Working'}</p>
            </div>
            <Elapsed since={startedAt} />
            <ActionButton label="Cancel" subject={task} message={{ type: 'cancel_job', id }} />
          </li>
        ))}
        {waiting.map(({ turn, text }) => (
          <li key={turn} class="waiting">
            <span class="tag">
              <Icon of={Clock} />
              Waiting
            </span>
            <p class="grow one-line">{asOneLine(text)}</p>
            <ActionButton label="Cancel" subject={text} message={{ type: 'cancel_turn', turn }} />
          </li>
        ))}
      </ul>
    </section>
  );
}

const asOneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
