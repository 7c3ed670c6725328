import { Layers } from 'lucide';
import type { JSX } from 'preact';
import { lastLines } from '../../../../protocol/progress-text.ts';
import { sendCommand } from '../../common/bridge.ts';
import { Elapsed } from '../../common/cards/Clocks.tsx';
import { Icon } from '../../common/Icon.tsx';
import { useAssistant } from '../assistant-state.ts';

export function RunningJobs(): JSX.Element {
  return (
    <>
      {useAssistant().jobs.map(({ id, task, text, startedAt }) => (
        <p key={id} class="foot-line quiet">
          <Icon of={Layers} />
          <span class="grow one-line">
            {task.replace(/\s+/g, ' ')} · {lastLines(text, 1)[0] ?? 'Working in the background'}
          </span>
          <Elapsed since={startedAt} />
          <button
            class="small"
            aria-label={`Cancel job ${id}`}
            onClick={sendCommand.bind(null, { type: 'cancel_job', id })}
          >
            Cancel
          </button>
        </p>
      ))}
    </>
  );
}
