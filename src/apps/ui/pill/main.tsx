import { render } from 'preact';
import type { FromPill, ToPill } from '../../../protocol/pages.ts';
import { bridge } from '../common/bridge.ts';
import { Pill } from '../common/Pill.tsx';

const { send, listen } = bridge<ToPill, FromPill>();

listen((view) => {
  render(<Pill view={view} send={send} />, document.body);
  send({ type: 'drawn' });
});
