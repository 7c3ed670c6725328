import type { JSX } from 'preact';
import type { Card } from '../../protocol/events.ts';
import { Diff } from '../common/Diff.tsx';
import type { Call } from './view.ts';

const MARKS = { running: '…', ok: '✓', error: '!', denied: '✕' };
const WORDS = { running: 'running', ok: 'done', error: 'failed', denied: 'not allowed' };

export function Activity({ calls }: { calls: Call[] }): JSX.Element {
  return (
    <ul class="activity" aria-label="What Jarvis did">
      {calls.map(({ summary, status }) => (
        <li class={status}>
          <span class="mark" aria-hidden="true">
            {MARKS[status]}
          </span>
          <span class="summary">{summary}</span>
          <span class={status === 'ok' ? 'for-readers' : 'verdict'}>{WORDS[status]}</span>
        </li>
      ))}
    </ul>
  );
}

export function SidecarCard({ card }: { card: Card }): JSX.Element {
  return (
    <section class="card" aria-label={card.title}>
      <h2>{card.title}</h2>
      {card.kind === 'diff' && <Diff diff={card.diff} />}
      {card.kind === 'memories' && (
        <ul class="notes">
          {card.entries.map(({ text, source }) => (
            <li>
              {text} <span class="quiet">{source}</span>
            </li>
          ))}
        </ul>
      )}
      {card.kind === 'files' && (
        <ul class="rows">
          {card.entries.map(({ name, detail }) => (
            <li>
              <span>{name}</span>
              <span class="quiet">{detail}</span>
            </li>
          ))}
          {card.entries.length === 0 && <li class="quiet">Empty</li>}
          {card.more > 0 && <li class="quiet">and {card.more} more</li>}
        </ul>
      )}
    </section>
  );
}
