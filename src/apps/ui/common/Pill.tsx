import type { JSX } from 'preact';
import type { FromPill, ToPill } from '../../../protocol/pages.ts';

export function Pill({
  view: { task, stepsLeft, paused },
  send,
}: {
  view: ToPill;
  send: (message: FromPill) => void;
}): JSX.Element {
  return (
    <section class="pill-bar" aria-label="Jarvis is using the screen">
      <p class="grow" role="status">
        <strong>
          {paused ? 'Paused for you' : stepsLeft === undefined ? 'Jarvis is looking' : 'Jarvis'}
        </strong>{' '}
        {task}
      </p>
      {stepsLeft !== undefined && (
        <>
          <span class="quiet">{stepsLeft === 1 ? '1 step' : `${stepsLeft} steps`} left</span>
          <button aria-label="More steps" onClick={send.bind(null, { type: 'extend' })}>
            +
          </button>
        </>
      )}
      <button class="primary" onClick={send.bind(null, { type: 'stop' })}>
        Stop
      </button>
    </section>
  );
}
