import type { JSX } from 'preact';
import { More } from './More.tsx';
import type { CardProps } from './press.ts';

export function Rows({
  card,
}: {
  card: Pick<CardProps<'list'>['card'], 'entries' | 'more'>;
}): JSX.Element {
  return (
    <>
      <ul class="rows">
        {card.entries.map(({ name, detail, quote }) => (
          <li class={quote ? 'quoting' : undefined}>
            <span>{name}</span>
            <span class="quiet">{detail}</span>
            {quote && (
              <q class="quiet" dir="auto">
                {quote}
              </q>
            )}
          </li>
        ))}
      </ul>
      <More card={card} />
    </>
  );
}
