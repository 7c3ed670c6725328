import type { JSX } from 'preact';
import type { Card } from '../../../../protocol/cards.ts';
import { TICK_REQUESTS } from '../../../../protocol/hud.ts';
import type { UserCommand } from '../../../../protocol/shell-channel.ts';

interface Props {
  card: Extract<Card, { kind: 'checklist' }>;
  send: (message: UserCommand) => void;
}

/** A box changes only once the file has, so it never shows a tick that wasn't saved. */
export function Checklist({ card: { list, entries, more }, send }: Props): JSX.Element {
  const toggle = (text: string, wasDone: boolean): void => {
    send({
      type: 'ask',
      text: wasDone ? TICK_REQUESTS.untick : TICK_REQUESTS.tick,
      button: { role: 'ticks', input: { list, items: [text], done: !wasDone } },
    });
  };
  return (
    <ul class="rows checklist">
      {entries.map(({ text, done }) => (
        <li>
          <button role="checkbox" aria-checked={done} onClick={toggle.bind(null, text, done)}>
            <span class="box" aria-hidden="true">
              {done && '✓'}
            </span>
            <span class="item">{text}</span>
          </button>
        </li>
      ))}
      {entries.length === 0 && <li class="quiet">Empty</li>}
      {more > 0 && <li class="quiet">and {more} more</li>}
    </ul>
  );
}
