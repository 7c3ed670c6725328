import { Eye, MousePointer2, Pause, Plus, Square } from 'lucide';
import type { JSX } from 'preact';
import type { FromPill, ToPill } from '../../../protocol/pages.ts';
import { Icon, IconButton } from './Icon.tsx';

export function Pill({
  view: { name, task, stepsLeft, paused },
  send,
}: {
  view: ToPill;
  send: (message: FromPill) => void;
}): JSX.Element {
  const onlyLooks = stepsLeft === undefined;
  return (
    <section class="pill-bar" aria-label={`${name} is using the screen`}>
      <Icon of={paused ? Pause : onlyLooks ? Eye : MousePointer2} />
      <p class="grow" role="status">
        <strong>{paused ? 'Paused for you' : onlyLooks ? `${name} is looking` : name}</strong>{' '}
        {task}
      </p>
      {!onlyLooks && (
        <>
          <span class="quiet">{stepsLeft === 1 ? '1 step' : `${stepsLeft} steps`} left</span>
          <IconButton
            class="small"
            icon={Plus}
            label="More steps"
            onPress={send.bind(null, { type: 'extend' })}
          />
        </>
      )}
      <button class="primary" onClick={send.bind(null, { type: 'stop' })}>
        <Icon of={Square} />
        Stop
      </button>
    </section>
  );
}
