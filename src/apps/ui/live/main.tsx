import { render } from 'preact';
import type { FromPill, ToLiveView } from '../../../protocol/pages.ts';
import { bridge } from '../common/bridge.ts';
import { Pill } from '../common/Pill.tsx';

const { send, listen } = bridge<ToLiveView, FromPill>();

listen((view) => {
  const {
    monitor: { width, height },
    target,
    live,
  } = view;
  render(
    <>
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label="The private desktop">
        <foreignObject width={width} height={height}>
          <canvas width={width} height={height} />
        </foreignObject>
        {target && <rect {...target} />}
      </svg>
      <Pill view={view} send={send} />
    </>,
    document.body,
  );
  if (live?.pixels)
    document
      .querySelector('canvas')
      ?.getContext('2d')
      ?.putImageData(new ImageData(new Uint8ClampedArray(live.pixels), width), 0, 0);
  send({ type: 'drawn' });
});
